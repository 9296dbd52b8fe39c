import type { AgentDocument } from "../document";
import { problem, warning } from "../problem";
import { spanOf } from "../text";
import type { Problem } from "../types";

// Only shapes that are unmistakable: this runs on every keystroke, and examples in prose must not trip it.
const SECRETS: Readonly<Record<string, RegExp>> = {
  "an API key": /\b(sk-(ant-|proj-)?[\w-]{24,}|AIza[\w-]{35}|[sr]k_live_\w{20,}|hf_\w{30,})/g,
  "an access token":
    /\b(gh[pousr]_\w{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{20,}|npm_\w{36})/g,
  "an AWS key": /\b(AKIA|ASIA)[A-Z0-9]{16}\b/g,
  "a private key": /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?=\s+[\w+/]{20})/g,
  "a password": /(?<=:\/\/[\w.-]{1,64}:)[^\s@/:$<{[]{8,128}(?=@(?!localhost|127\.0\.0\.1))/g,
  "a credential":
    /(?<=(?:api[_-]?key|secret|token|password)["']?\s?[:=]\s?["']?|Bearer )(?=[\w+/-]{0,40}\d)[\w+/-]{24,}/gi,
};

const PLACEHOLDER = /example|your|xxxx|\*\*\*|placeholder|password|changeme|redacted|^(\w+-){4,}[a-z]+$/i;

export function checkSecrets(doc: AgentDocument): Problem[] {
  const outcome = warning("It goes to the model, and to everyone who can read the file. Use a variable.");
  const ends = new Set<number>();
  return Object.entries(SECRETS).flatMap(([kind, pattern]) =>
    [...doc.text.matchAll(pattern)].flatMap((match) => {
      const at = spanOf(match);
      if (PLACEHOLDER.test(match[0].slice(0, 200)) || ends.has(at.to)) return [];
      ends.add(at.to);
      return [problem("secret", at, `This looks like ${kind}.`, outcome)];
    }),
  );
}
