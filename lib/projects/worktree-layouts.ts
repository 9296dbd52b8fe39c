export interface Worktree {
  /** The worktree's own top folder. */
  root: string;
  /** The main checkout, where the path shows it. */
  main?: string;
  /** Else the name of the repository. */
  repository?: string;
}

/** Where clients and worktree managers put their checkouts. The first that fits decides. */
const LAYOUTS = [
  /^(?<root>.*\/\.codex\/worktrees\/[^/]+\/(?<repository>[^/]+))/,
  /^(?<root>.*\/(?:\.(?:cursor|superset|windsurf)\/worktrees|\.claude-worktrees|conductor\/workspaces)\/(?<repository>[^/]+)\/[^/]+)/,
  /^(?<root>.*\/opencode\/worktree\/(?<repository>[^/]+)\/[^/]+)/,
  /^(?<root>(?:[a-zA-Z]:)?\/(?:Users|home)\/[^/]+\/\.?worktrees\/(?<repository>[^/]+)\/[^/]+)/,
  /^(?<root>(?<main>.+?)\/(?:\.(?:claude|gemini|git)\/worktrees|\.worktrees|\.conductor|\.trees)\/[^/]+)/,
  /^(?<root>(?<main>.+?[^/])(?:\.|-|__)worktrees\/[^/]+)/,
];

/** Takes a clean path. */
export function worktreeOf(path: string): Worktree | undefined {
  for (const layout of LAYOUTS) {
    const { root, main, repository } = layout.exec(path)?.groups ?? {};
    if (root) return { root, main, repository };
  }
}
