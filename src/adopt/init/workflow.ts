import recommended from '../../../examples/workflows/balance.yml?text';
import { yamlLines } from './yaml-lines.ts';

export interface WorkflowSettings {
  /** The game's folder with its slash, or "". */
  top: string;
  branch: string;
  steps: object[];
  hasSubmodules: boolean;
}

const inputIndent = ' '.repeat(10);

/** The recommended workflow, fitted to one repository. */
export function workflowText({ top, branch, steps, hasSubmodules }: WorkflowSettings): string {
  const folder = top.slice(0, -1);
  const fit = (line: string): string[] => {
    if (line.trim() === 'branches: [main]') return [line.replace('main', () => flowItem(branch))];
    if (line.includes("# Install the game's engine") && steps.length > 0) return yamlLines(steps, ' '.repeat(6));
    if (line.includes('persist-credentials') && hasSubmodules) return [line, `${inputIndent}submodules: recursive`];
    if (!folder) return [line];
    // Workflows of one name would cancel each other's runs.
    if (line.startsWith('name: ')) return yamlLines({ name: `Balance of ${folder}` });
    return line.includes('base: ${{') ? [line, ...yamlLines({ 'working-directory': folder }, inputIndent)] : [line];
  };
  return recommended.split('\n').flatMap(fit).join('\n');
}

function flowItem(text: string): string {
  return /[,{}]/.test(text) ? JSON.stringify(text) : yamlLines(text).join('');
}
