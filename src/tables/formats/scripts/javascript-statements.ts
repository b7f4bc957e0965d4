import type * as Babel from '@babel/types';
import { expressionOf, keyOf, numbersIn, paramOf } from './javascript-expressions.ts';
import { print } from './print.ts';
import type { Statement } from './syntax.ts';

export function statementsOf(nodes: readonly (Babel.Node | null | undefined)[]): Statement[] {
  return nodes.flatMap((node) => {
    const statements = node ? translate(node) : [];
    const isAlone = node && statements.length === 1 && isWhole(node, statements[0]!);
    return isAlone ? [{ ...statements[0]!, span: [node.start!, node.end!] as const }] : statements;
  });
}

/** Whether a statement is all that its node does, unlike one half of `a = b = 1` or `let a = 1, b`. */
function isWhole(node: Babel.Node, statement: Statement): boolean {
  if (node.type === 'ExportNamedDeclaration') return !!node.declaration && isWhole(node.declaration, statement);
  if (node.type === 'VariableDeclaration') return node.declarations.length === 1;
  return node.type === 'ExpressionStatement' && statement.start === node.start;
}

function translate(node: Babel.Node): Statement[] {
  const start = node.start!;
  switch (node.type) {
    case 'ExportNamedDeclaration':
      return statementsOf([node.declaration]);
    case 'ExportDefaultDeclaration':
      return /Declaration$/.test(node.declaration.type) ? translate(node.declaration) : result(node.declaration);
    case 'TSExportAssignment':
      return result(node.expression);
    case 'ReturnStatement':
      return node.argument ? result(node.argument) : [];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id, init }) => (init ? declarations(id, init) : []));
    case 'FunctionDeclaration':
      return declare(node.id?.name ?? 'default', node, node);
    case 'ClassDeclaration':
      return [classOf(node.id?.name ?? 'default', node)];
    case 'TSEnumDeclaration': {
      // A member with no value of its own is a label: renumbering it is not balance.
      const body = node.members.flatMap(({ id, initializer }) =>
        initializer ? declare(nameOf(id), id, initializer) : [],
      );
      return [{ type: 'group', name: node.id.name, body, isEnum: true, start }];
    }
    case 'TSModuleDeclaration':
      return [{ type: 'group', name: nameOf(node.id), body: statementsOf([node.body]), start }];
    case 'TSModuleBlock':
      return statementsOf(node.body);
    case 'BlockStatement':
    case 'StaticBlock':
      return [{ type: 'block', body: statementsOf(node.body), start }];
    case 'TryStatement':
      return translate(node.block);
    case 'IfStatement': {
      const test = print(expressionOf(node.test));
      const [body, otherwise] = [translate(node.consequent), node.alternate ? translate(node.alternate) : []];
      // A test for the module system or the browser does not make the values conditional.
      if (/^\(?typeof (module|exports|window|define|globalThis)\b/.test(test)) return [...body, ...otherwise];
      return [
        { type: 'branch', condition: `if ${test}`, body, start },
        { type: 'branch', condition: `unless ${test}`, body: otherwise, start },
      ];
    }
    case 'ExpressionStatement':
      return effects(node.expression);
    default:
      return /^(For|While|DoWhile|Switch)/.test(node.type) ? [code(node)] : [];
  }
}

function code(node: Babel.Node): Statement {
  return { type: 'code', numbers: () => numbersIn(node), start: node.start!, end: node.end! };
}

function result(node: Babel.Node): Statement[] {
  return [{ type: 'result', value: expressionOf(node), start: node.start! }];
}

function declare(name: string, place: Babel.Node, value: Babel.Node): Statement[] {
  if (value.type === 'ClassExpression') return [classOf(name, value)];
  // `const units = (exports.units = {…})`
  if (value.type === 'AssignmentExpression' && value.operator === '=') return declare(name, place, value.right);
  return [{ type: 'declare', name, value: expressionOf(value), start: place.start! }];
}

function declarations(id: Babel.Node, init: Babel.Node): Statement[] {
  if (id.type === 'Identifier') return declare(id.name, id, init);
  if (id.type === 'ArrayPattern' && init.type === 'ArrayExpression') {
    return id.elements.flatMap((part, index) =>
      part && init.elements[index] ? declarations(part, init.elements[index]) : [],
    );
  }
  return numbersIn(init).length > 0 ? declare(paramOf(id), id, init) : [code(id)];
}

function effects(node: Babel.Node): Statement[] {
  const start = node.start!;
  if (node.type === 'SequenceExpression') return node.expressions.flatMap(effects);
  if (node.type === 'UnaryExpression') return effects(node.argument);
  if (node.type === 'AssignmentExpression') {
    if (node.right.type === 'AssignmentExpression') return effects(node.right);
    const operator = /^(\|\||\?\?)=$/.test(node.operator) ? '=' : node.operator;
    return [{ type: 'assign', target: expressionOf(node.left), operator, value: expressionOf(node.right), start }];
  }
  const call = expressionOf(node);
  return call.type === 'call' ? [{ type: 'call', call, start }] : [];
}

function nameOf(key: Babel.Node, computed = false): string {
  const name = keyOf(key, computed);
  return name.type === 'literal' ? String(name.value) : print(name);
}

function classOf(name: string, node: Babel.Class): Statement {
  let params: string[] | undefined;
  const body = node.body.body.flatMap((member): Statement[] => {
    if (member.type === 'StaticBlock') return translate(member);
    if (!('key' in member) || member.type === 'TSDeclareMethod') return [];
    const key = nameOf(member.key, 'computed' in member && member.computed);
    if (!('params' in member)) return member.value ? declare(key, member.key, member.value) : [];
    if (member.kind !== 'constructor') return declare(key, member.key, member);
    params = member.params.map(paramOf);
    return constructorOf(member, new Set(params.map((param) => param.split(' ')[0])));
  });
  return { type: 'group', name, body, params, start: node.start! };
}

/** Default arguments and `this.hp = 100` are a class's figures. `this.hp = hp` is not. */
function constructorOf(
  { params, body }: Babel.ClassMethod | Babel.ClassPrivateMethod,
  names: Set<unknown>,
): Statement[] {
  const defaults = params.flatMap((param) => {
    const pattern = param.type === 'TSParameterProperty' ? param.parameter : param;
    return pattern.type === 'AssignmentPattern' ? declarations(pattern.left, pattern.right) : [];
  });
  const copiesParam = (statement: Statement): boolean =>
    statement.type === 'assign' && statement.value.type === 'name' && names.has(statement.value.name);
  return [...defaults, ...statementsOf(body.body).filter((statement) => !copiesParam(statement))];
}
