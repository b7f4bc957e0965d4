import type { Node } from '../../tree.ts';
import { Draft } from '../draft.ts';
import { Expansion } from '../expansion.ts';
import { type Locator, placed } from '../locator.ts';
import { assign, assignFromCall } from './assignments.ts';
import { localTables } from './local-tables.ts';
import { describeCode, formulaOf, print } from './print.ts';
import { Scope } from './scope.ts';
import { type Expression, type ExpressionOf, type Language, pathOf, type Statement } from './syntax.ts';
import { readExpression } from './values.ts';

/** A script's table: its constants by name, and the fields of what it returns or exports by default. */
export function readScript(statements: Statement[], language: Language, at: Locator): Node {
  const root = new Draft(1);
  readStatements(
    statements,
    new Scope({ at, language, expansion: new Expansion(at), signatures: new Map(), enums: new Set() }, root, 1),
  );
  return root.node;
}

/** What a function gives back, with its local constants beside it. */
export function readBody(code: ExpressionOf<'function'>, scope: Scope, depth: number): Node {
  const inner = scope.inner(new Draft(scope.script.at.line(code.start)), depth, code.params);
  const formula = formulaOf(code);
  scope.script.at.checkDepth(depth, code.start);
  if (formula) return readExpression(formula, inner, depth);
  readStatements(code.body, inner);
  return inner.draft.node;
}

/** A function that ends by returning a table of figures, such as `createPlayer`. */
export function isFactory({ body }: ExpressionOf<'function'>): boolean {
  const last = body.at(-1);
  return last?.type === 'result' && last.value.type !== 'literal' && hasFigures(last.value);
}

function hasFigures(value: Expression): boolean {
  if (value.type === 'record') return value.fields.some((field) => hasFigures(field.value));
  if (value.type === 'list') return value.items.some(hasFigures);
  if (value.type === 'call') return value.args.some((arg) => arg.type === 'record' && hasFigures(arg));
  return value.type === 'literal' && typeof value.value === 'number';
}

/** Outside a table, most functions and handles are the program and not its balance. */
export function isData(value: Expression): boolean {
  if (value.type === 'other') return value.text.startsWith('`');
  if (value.type === 'member') return isData(value.object);
  if (value.type === 'call') return !/^(require|import|Symbol|document)$/.test(pathOf(value.callee)?.[0] ?? '');
  if (value.type !== 'function' || isFactory(value)) return true;
  const formula = formulaOf(value);
  return formula !== undefined && formula.type !== 'other' && value.numbers().length > 0;
}

export function readStatements(statements: readonly Statement[], scope: Scope): void {
  const { at, signatures } = scope.script;
  // Functions may be called above the place where they are declared.
  for (const statement of statements) {
    if (statement.type === 'group' && statement.params) signatures.set(statement.name, statement.params);
    if (statement.type === 'declare' && statement.value.type === 'function')
      signatures.set(statement.name, statement.value.params);
  }
  const nested = (name: string, { start, body }: { start: number; body: Statement[] }, params?: string[]): void => {
    at.checkDepth(scope.depth + 1, start);
    const earlier = Draft.of(scope.draft.get(name));
    const inner = scope.inner(earlier ?? new Draft(at.line(start)), scope.depth + 1, params);
    if (params) for (const self of [name, 'this']) inner.bind(self, inner.draft.node);
    readStatements(body, inner);
    if (!earlier && inner.draft.node.entries.length > 0) declare(name, start, inner.draft.node, scope);
  };

  for (const statement of statements) {
    const { start } = statement;
    switch (statement.type) {
      case 'declare':
        if (isData(statement.value)) {
          const node = readExpression(statement.value, scope, scope.depth + 1);
          declare(statement.name, start, statement.span ? placed(node, 'declaration', ...statement.span) : node, scope);
          break;
        }
        readLocalTables(statement.name, statement.value, scope);
        scope.bind(statement.name, undefined);
        break;
      case 'assign':
        assign(statement, scope);
        break;
      case 'call':
        assignFromCall(statement, scope);
        break;
      case 'result':
        publish(statement.value, scope);
        break;
      case 'group':
        if (statement.isEnum) scope.script.enums.add(statement.name);
        nested(statement.name, statement, statement.params ?? []);
        break;
      case 'branch':
        nested(statement.condition, statement);
        break;
      case 'block':
        readStatements(statement.body, scope.inner(scope.draft, scope.depth));
        break;
      case 'code':
        if (statement.numbers().length === 0) break;
        scope.draft.append(
          '(code)',
          at.line(start),
          at.scalar(describeCode(statement.numbers()), start, statement.end),
        );
    }
  }
}

/** Of a function that is program, only the tables written in it are read. */
export function readLocalTables(name: string, code: Expression, scope: Scope): void {
  if (code.type !== 'function') return;
  const { at } = scope.script;
  const { tables, names } = localTables(code);
  if (tables.length === 0) return;
  at.checkDepth(scope.depth + 1, code.start);
  const inner = scope.inner(new Draft(at.line(code.start)), scope.depth + 1, names);
  readStatements(tables, inner);
  scope.draft.add(at.entry(scope.draft.freeKey(name), code.start, inner.draft.node));
}

/** Two blocks may each have a constant of one name, and neither may hide the other. */
function declare(name: string, start: number, node: Node, scope: Scope): void {
  scope.draft.add(scope.script.at.entry(scope.draft.freeKey(name), start, node));
  scope.bind(name, node);
}

/** What is exported under the name it already has is not listed twice. */
export function publish(value: Expression, scope: Scope): void {
  const { at, language } = scope.script;
  if (pathOf(value) || !isData(value)) return;
  const node = readExpression(value, scope, scope.depth);
  if (node.kind !== 'mapping') return declare(language.resultKey, value.start, node, scope);
  const before = new Set(scope.draft.node.entries.map(({ key }) => key));
  const repeats = new Set(namesIn(value));
  for (const entry of node.entries) {
    if (repeats.has(entry.key)) continue;
    (before.has(entry.key) ? scope.draft.open(language.resultKey, at.line(value.start)) : scope.draft).add(entry);
  }
}

function namesIn(value: Expression): string[] {
  if (value.type === 'call') return value.args.flatMap(namesIn);
  if (value.type !== 'record') return [];
  return value.fields.flatMap(({ key, value: held }) =>
    key?.type === 'literal' && held.type === 'name' && key.value === held.name ? [print(held)] : [],
  );
}
