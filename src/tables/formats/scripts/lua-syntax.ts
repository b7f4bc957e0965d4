import type * as Lua from 'luaparse';
import { exactNumber } from '../literals.ts';
import { print } from './print.ts';
import { descendants, type Expression, type Field, type Statement } from './syntax.ts';

function spanOf(node: Lua.Node): { start: number; end: number } {
  const [start, end] = (node as unknown as { range: [number, number] }).range;
  return { start, end };
}

export function statementsOf(nodes: readonly Lua.Statement[]): Statement[] {
  return nodes.flatMap((node) => {
    const { start, end } = spanOf(node);
    const isAlone = node.type === 'CallStatement' || ('init' in node && node.variables.length === 1);
    return translate(node).map((statement) => (isAlone ? { ...statement, span: [start, end] as const } : statement));
  });
}

function translate(node: Lua.Statement): Statement[] {
  const { start, end } = spanOf(node);
  switch (node.type) {
    case 'LocalStatement':
    case 'AssignmentStatement':
      return node.variables.flatMap((variable, index) => {
        const value = node.init[index];
        return value ? [binding(variable, value, node.type === 'LocalStatement')] : [];
      });
    case 'FunctionDeclaration':
      return node.identifier ? [binding(node.identifier, node, node.isLocal)] : [];
    case 'ReturnStatement':
      return node.arguments.map((value) => ({ type: 'result', value: expressionOf(value), start }));
    case 'CallStatement': {
      const call = expressionOf(node.expression);
      return call.type === 'call' ? [{ type: 'call', call, start }] : [];
    }
    case 'DoStatement':
      return [{ type: 'block', body: statementsOf(node.body), start }];
    case 'IfStatement': {
      const tests = node.clauses.map((clause) =>
        clause.type === 'ElseClause' ? undefined : print(expressionOf(clause.condition)),
      );
      return node.clauses.map((clause, index) => ({
        type: 'branch',
        condition: tests[index] === undefined ? `unless ${tests[0]}` : `if ${tests[index]}`,
        body: statementsOf(clause.body),
        start: spanOf(clause).start,
      }));
    }
    default:
      return [{ type: 'code', numbers: () => numbersIn(node), start, end }];
  }
}

function binding(variable: Lua.Expression, held: Lua.Expression, local: boolean): Statement {
  const [target, value] = [expressionOf(variable), expressionOf(held)];
  const { start } = target;
  return local
    ? { type: 'declare', name: print(target), value, start }
    : { type: 'assign', target, operator: '=', value, start };
}

function expressionOf(node: Lua.Expression): Expression {
  const span = spanOf(node);
  switch (node.type) {
    case 'NumericLiteral':
      return { type: 'literal', value: exactNumber(node.value, node.raw), ...span };
    case 'StringLiteral':
      return { type: 'literal', value: stringOf(node.raw), ...span };
    case 'BooleanLiteral':
    case 'NilLiteral':
      return { type: 'literal', value: node.value, ...span };
    case 'VarargLiteral':
      return { type: 'other', text: '...', ...span };
    case 'Identifier':
      return { type: 'name', name: node.name, ...span };
    case 'MemberExpression':
      return { type: 'member', object: expressionOf(node.base), key: keyOf(node.identifier), ...span };
    case 'IndexExpression':
      return { type: 'member', object: expressionOf(node.base), key: expressionOf(node.index), ...span };
    case 'TableConstructorExpression':
      return tableOf(node);
    case 'UnaryExpression': {
      const operand = expressionOf(node.argument);
      const negative = node.operator === '-' && operand.type === 'literal' && typeof operand.value === 'number';
      if (negative) return { type: 'literal', value: 0 - Number(operand.value), ...span };
      return { type: 'operation', operator: node.operator, operands: [operand], ...span };
    }
    case 'BinaryExpression':
    case 'LogicalExpression':
      return {
        type: 'operation',
        operator: node.operator,
        operands: [node.left, node.right].map(expressionOf),
        ...span,
      };
    case 'FunctionDeclaration': {
      const params = node.parameters.map((param) => print(expressionOf(param)));
      return { type: 'function', params, body: statementsOf(node.body), numbers: () => numbersIn(node), ...span };
    }
    default: {
      const callee = expressionOf(node.base);
      const args = [node.type === 'StringCallExpression' ? node.argument : node.arguments].flat().map(expressionOf);
      // `Unit "ghoul" { … }` is one call in two steps.
      if (callee.type === 'call') return { ...callee, args: [...callee.args, ...args], ...span };
      return { type: 'call', callee, args, ...span };
    }
  }
}

function keyOf(name: Lua.Identifier): Expression {
  return { type: 'literal', value: name.name, ...spanOf(name) };
}

function tableOf(node: Lua.TableConstructorExpression): Expression {
  if (node.fields.length > 0 && node.fields.every((field) => field.type === 'TableValue')) {
    return { type: 'list', items: node.fields.map((field) => expressionOf(field.value)), ...spanOf(node) };
  }
  let position = 0;
  const fields = node.fields.map((field): Field => {
    const value = expressionOf(field.value);
    const { start, end } = spanOf(field);
    const span = [start, end] as const;
    if (field.type === 'TableValue') return { key: { type: 'literal', value: ++position, start, end }, value, span };
    return { key: field.type === 'TableKey' ? expressionOf(field.key) : keyOf(field.key), value, span };
  });
  return { type: 'record', fields, ...spanOf(node) };
}

function numbersIn(root: Lua.Node): number[] {
  const negated = new Set<Lua.Node>();
  return [...descendants(root)].flatMap((node) => {
    if (node.type === 'UnaryExpression' && node.operator === '-') negated.add(node.argument);
    return node.type === 'NumericLiteral' ? [negated.has(node) ? -node.value : node.value] : [];
  });
}

const escapes: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** The parser decodes strings only for single-byte files. */
function stringOf(raw: string): string {
  const text = raw.replace(/\r\n?/g, '\n');
  const bracket = /^\[=*\[/.exec(text)?.[0].length;
  if (bracket) return text.slice(bracket, -bracket).replace(/^\n/, '');
  return text
    .slice(1, -1)
    .replace(
      /((?:\\\d{1,3}|\\x[\da-fA-F]{2})+)|\\u\{([\da-fA-F]{1,5})\}|\\z\s*|\\([^])/g,
      (_, bytes?: string, point?: string, letter?: string) => {
        if (bytes)
          return Buffer.from(
            bytes
              .split('\\')
              .slice(1)
              .map((byte) => Number(byte.replace('x', '0x'))),
          ).toString();
        if (point) return String.fromCodePoint(parseInt(point, 16));
        return letter ? (escapes[letter] ?? letter) : '';
      },
    );
}
