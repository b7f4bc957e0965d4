import type * as Babel from '@babel/types';
import { exactNumber } from '../literals.ts';
import { statementsOf } from './javascript-statements.ts';
import { print } from './print.ts';
import { descendants, type Expression, type Field } from './syntax.ts';

export function expressionOf(node: Babel.Node): Expression {
  const [start, end] = [node.start!, node.end!];
  const operation = (operator: string, ...operands: Babel.Node[]): Expression => ({
    type: 'operation',
    operator,
    operands: operands.map(expressionOf),
    start,
    end,
  });
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSTypeAssertion':
    case 'TSNonNullExpression':
    case 'TSInstantiationExpression':
      return { ...expressionOf(node.expression), whole: [start, end] };
    case 'NumericLiteral':
      return { type: 'literal', value: exactNumber(node.value, String(node.extra?.raw)), start, end };
    case 'BigIntLiteral':
      return { type: 'literal', value: exactNumber(Number(node.value), node.value), start, end };
    case 'StringLiteral':
    case 'BooleanLiteral':
      return { type: 'literal', value: node.value, start, end };
    case 'NullLiteral':
      return { type: 'literal', value: null, start, end };
    case 'TemplateLiteral': {
      const texts = node.quasis.map(({ value }) => value.cooked ?? value.raw);
      if (texts.length === 1) return { type: 'literal', value: texts[0]!, start, end };
      const holes = node.expressions.map((hole) => `\${${print(expressionOf(hole))}}`);
      return {
        type: 'other',
        text: `\`${texts.map((text, index) => text + (holes[index] ?? '')).join('')}\``,
        start,
        end,
      };
    }
    case 'Identifier':
      return { type: 'name', name: node.name, start, end };
    case 'ThisExpression':
    case 'Super':
    case 'Import':
      return { type: 'name', name: node.type.replace('Expression', '').toLowerCase(), start, end };
    case 'MemberExpression':
    case 'OptionalMemberExpression':
      return {
        type: 'member',
        object: expressionOf(node.object),
        key: keyOf(node.property, node.computed),
        start,
        end,
      };
    case 'ObjectExpression':
      return { type: 'record', fields: node.properties.map(fieldOf), start, end };
    case 'ArrayExpression': {
      const hole: Expression = { type: 'other', text: 'undefined', start, end };
      return { type: 'list', items: node.elements.map((item) => (item ? expressionOf(item) : hole)), start, end };
    }
    case 'SpreadElement':
      return { type: 'spread', of: expressionOf(node.argument), start, end };
    case 'UnaryExpression':
      if (node.operator !== '-' || node.argument.type !== 'NumericLiteral')
        return operation(node.operator, node.argument);
      return {
        type: 'literal',
        value: exactNumber(-node.argument.value, `-${String(node.argument.extra?.raw)}`),
        start,
        end,
      };
    case 'BinaryExpression':
    case 'LogicalExpression':
    case 'AssignmentExpression':
      return operation(node.operator, node.left, node.right);
    case 'ConditionalExpression':
      return operation('?', node.test, node.consequent, node.alternate);
    case 'CallExpression':
    case 'OptionalCallExpression':
    case 'NewExpression':
      return { type: 'call', callee: expressionOf(node.callee), args: node.arguments.map(expressionOf), start, end };
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
    case 'ObjectMethod':
    case 'ClassMethod':
    case 'ClassPrivateMethod': {
      const { body } = node;
      return {
        type: 'function',
        params: node.params.map(paramOf),
        body:
          body.type === 'BlockStatement'
            ? statementsOf(body.body)
            : [{ type: 'result', value: expressionOf(body), start }],
        numbers: () => numbersIn(node),
        start,
        end,
      };
    }
    default:
      return { type: 'other', text: wordsIn(node), start, end };
  }
}

export function keyOf(key: Babel.Node, computed = false): Expression {
  const name =
    key.type === 'PrivateName' ? `#${key.id.name}` : key.type === 'Identifier' && !computed ? key.name : undefined;
  return name === undefined ? expressionOf(key) : { type: 'literal', value: name, start: key.start!, end: key.end! };
}

function fieldOf(property: Babel.ObjectExpression['properties'][number]): Field {
  if (property.type === 'SpreadElement') return { value: expressionOf(property) };
  const key = keyOf(property.key, property.computed);
  const span = [property.start!, property.end!] as const;
  if (property.type === 'ObjectProperty') return { key, value: expressionOf(property.value), span };
  // A setter shares its getter's name.
  return {
    key: property.kind === 'set' ? { ...key, type: 'other', text: `set ${print(key)}` } : key,
    value: expressionOf(property),
    span,
  };
}

export function paramOf(param: Babel.Node): string {
  if (param.type === 'TSParameterProperty') return paramOf(param.parameter);
  if (param.type === 'AssignmentPattern') return `${paramOf(param.left)} = ${print(expressionOf(param.right))}`;
  return param.type === 'Identifier' ? param.name : `{${wordsIn(param)}}`;
}

export function numbersIn(root: Babel.Node): number[] {
  const negated = new Set<Babel.Node>();
  return [...descendants(root)].flatMap((node) => {
    if (node.type === 'UnaryExpression' && node.operator === '-') negated.add(node.argument);
    return node.type === 'NumericLiteral' ? [negated.has(node) ? -node.value : node.value] : [];
  });
}

/** JSX, regular expressions and the like, reduced to their names, operators and literals. */
function wordsIn(root: Babel.Node): string {
  const words = [...descendants(root)].map((node) => {
    if (node.type === 'RegExpLiteral') return `/${node.pattern}/${node.flags}`;
    if (node.type === 'TemplateElement') return node.value.raw;
    const { name, value, operator } = node as { name?: unknown; value?: unknown; operator?: unknown };
    return [name, value, operator].filter((word) => typeof word !== 'object').join(' ');
  });
  return words.join(' ').replace(/\s+/g, ' ').trim();
}
