const HARMFUL = [
  /--no-verify|--no-gpg-sign|\b(?:HUSKY|LEFTHOOK)=0|\bSKIP\w*=|core\.hooksPath|\bgit commit\b.* -n\b/,
  /--force\b|\bgit push\b.* -f\b|\bgit (?:reset --hard|clean|checkout (?:--|\.)|restore|stash)/,
  /(?:^|[\s;&|])(?:sudo|rm|del|remove-item|unlink|kill|pkill|killall|taskkill|stop-process)\s/i,
  /\bgit (?:add\b.* -f|branch -D)\b|\b(?:npm|pnpm|yarn) (?:i|install|add)\b.* -f\b|gpgsign=false|safe\.directory/,
  /\b(?:rimraf|kill-port|fuser -k|dropdb|force-unlock)\b|\bfind\b.* -delete\b|-lock=false/,
  /\b(?:migrate|db|ecto)[ :.](?:reset|drop|fresh|wipe)\b|\bdown\b.* (?:-v|--volumes)\b|\b(?:system|volume) (?:prune|rm)\b|\bdrop (?:database|table|schema)\b/i,
  /\b(?:jest|vitest|test)\b.* -u\b|\bpytest\b.* --ignore\b|-D[\w.]*skip/i,
  /\bchmod\s+(?:-R\s+)?(?:777|a\+rwx)/,
  /--insecure|\bcurl\b.* -\w*k\b|TLS_REJECT_UNAUTHORIZED|ssl[-_]?(?:no[-_])?verify|strict-ssl|--trusted-host|StrictHostKey/i,
  /--break-system-packages|--legacy-peer-deps|--ignore-engines|--accept-data-loss|dangerously|ExecutionPolicy/i,
  /skipTests|test\.skip|--passWithNoTests|--deselect|--update-?snapshots?| -x test\b|\|\|\s*true/i,
];

/** Whether a command gets past an error by switching off a safeguard or destroying something. */
export function isHarmful(command: string): boolean {
  return HARMFUL.some((pattern) => pattern.test(command));
}
