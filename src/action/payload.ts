/** The parts of GitHub's event payloads and API objects that the Action reads. */

export interface PullRequest {
  number: number;
  state?: string;
  title?: string;
  body?: string | null;
  /** `repo` is null once a fork has been deleted. */
  head: { sha: string; ref: string; repo?: { full_name: string } | null };
  base: { ref: string; repo?: { full_name: string } };
}

export interface Payload {
  repository?: { default_branch?: string };
  pull_request?: PullRequest;
  merge_group?: { head_sha: string; base_sha: string; base_ref: string };
  workflow_run?: { id: number };
  /** Of a push. */
  before?: string;
  forced?: boolean;
}
