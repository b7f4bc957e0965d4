import { keepHeapLean } from '../shared/heap.ts';
import { runAction } from './run.ts';

keepHeapLean();
await runAction(process.env);
