import { keepHeapLean, optimiseLater } from '../shared/v8.ts';
import { runAction } from './run.ts';

keepHeapLean();
optimiseLater();
await runAction(process.env);
