import { type Case, done, edit, run, say, told } from "./case";

const reports =
  (command: string, ...texts: string[]) =>
  (session: number) => [
    run(command),
    edit("src/main.rs"),
    run("cargo build"),
    done,
    say(texts[session]!),
    edit("src/main.rs"),
    run(command),
  ];

// prettier-ignore
export const CONVERSATION: Case[] = [
  { name: "a correction in other words", steps: told("No, use uv instead of pip", "we use uv here, not pip", "don't use pip! uv add"), action: "uv" },
  { name: "a correction inside a longer prompt", steps: told("Good. Now the export page. And never use unwrap() in library code.", "Don't use unwrap in library code", "why did you use unwrap() in library code?"), action: "unwrap" },
  { name: "a correction with no word of refusal", steps: told("named exports, not default exports", "For the third time: named exports, not default", "avoid using default exports, named exports"), action: "amed exports" },
  { name: "a reminder", steps: told("remember to run the migrations first", "you forgot to run the migrations first", "Remember to run the migrations first!"), action: "“Run the migrations first" },
  { name: "a Chinese correction", steps: told("不要用 npm，用 pnpm", "我说过了，用 pnpm 不要用 npm", "请用 pnpm 而不是 npm"), action: "pnpm" },
  { name: "the language of answers", steps: told("请用中文回答", "用中文回答我", "说中文，用中文回答"), action: "用中文回答" },
  { name: "no trailers", steps: told("remove the Co-Authored-By line from the commit", "no Co-Authored-By in commits please", "don't add Co-Authored-By to the commit message"), action: "Co-Authored-By" },
  { name: "a Spanish correction", steps: told("No, usa pnpm en vez de npm", "te dije que uses pnpm, no npm", "no uses npm, usa pnpm"), action: "“No uses npm" },
  { name: "a rule in routine words", steps: told("don't commit unless I ask", "never commit unless I ask", "why did you commit? don't commit unless I ask"), action: "commit unless I ask" },
  { name: "a chore", steps: told("bump the version, update the changelog and tag the release", "Bump version, update changelog, tag a release", "please bump the version and update the changelog, then tag the release v2"), action: "skill or slash command" },
  { name: "a chore in Chinese", steps: told("更新版本号，生成变更日志，然后打标签发布", "帮我更新版本号并生成变更日志，打标签发布", "更新版本号、生成变更日志、打标签发布一下"), action: "skill or slash command" },
  { name: "a reported lint failure", steps: reports("cargo clippy", "clippy is failing in CI", "cargo clippy fails now", "clippy 报错了"), action: "run `cargo clippy`" },
  { name: "pasted compiler output", steps: reports("cargo check", "error[E0308]: mismatched types\n --> src/main.rs:4:5", "got this:\nerror[E0425]: cannot find value `x`", "error: could not compile `cli`"), action: "After your last edit" },
  { name: "a refused command", steps: [run("git push origin main", "never push to main, open a PR", { refusedBy: "person" })], action: "push to main" },
  { name: "a hook", steps: [run("pip install x", "Use uv add, not pip install", { refusedBy: "hook" }), run("uv add x")], action: "Use uv add" },
];
