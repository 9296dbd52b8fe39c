import { type Case, done, edit, fail, miss, read, run, say, told } from "./case";

/** A check fails, the agent edits a file, and the check passes. */
function mended(name: string, command: string, output: string, file: string): Case {
  return { name, steps: [edit(file), fail(command, output), read(file), edit(file), run(command)] };
}

// prettier-ignore
export const NORMAL_WORK: Case[] = [
  mended("a test written first", "pytest", "E   ModuleNotFoundError: No module named 'app.billing'\n1 error in 0.1s", "app/billing.py"),
  mended("a borrow error", "cargo build", "error[E0382]: borrow of moved value: `name`\nerror: could not compile `cli`", "src/main.rs"),
  mended("an unused import", "go vet ./...", './main.go:4:2: "os" imported and not used', "main.go"),
  mended("a missing symbol", "./mvnw test", "[ERROR] /src/A.java:[4,9] cannot find symbol\n[ERROR] Failed to execute goal compile", "src/A.java"),
  mended("a new option under test", "cargo test", "error: unexpected argument '--json' found\ntest result: FAILED. 0 passed; 1 failed", "src/cli.rs"),
  mended("a new option of the project's own program", "python cli.py --json", "cli.py: error: unrecognized arguments: --json", "cli.py"),
  { name: "a notice of a newer version", steps: [run("npm install | tail -3", "added 3 packages\nnpm notice To update run: `npm install`")] },
  { name: "searches that find nothing", steps: [fail("grep -rn TODO src", ""), fail("rg legacy", ""), fail("git diff --exit-code", "-error: a\n+error: b"), fail("which gsed", "gsed not found"), fail("git grep -n old", ""), fail("git config user.signingkey", "")] },
  { name: "logs that hold errors", steps: [run("docker compose logs api | tail -5", "api | Error: connect ECONNREFUSED 127.0.0.1:5432"), run("cat build.log | tail", "sh: cmake: command not found"), run("gh run view 12 --log-failed | tail", "bash: uv: command not found"), run("git log --oneline | head", "a1b2c3d Fix Permission denied on upload")] },
  { name: "passing tests that print errors", steps: [run("go test ./... 2>&1 | tail", "retry: dial tcp 127.0.0.1:1: connection refused\nok  \tacme/net\t0.2s"), run("./mvnw test | tail", "WARN Connection refused\nTests run: 9, Failures: 0, Errors: 0\nBUILD SUCCESS")] },
  { name: "asking whether something is there", steps: [fail("gh pr view", 'no pull requests found for branch "main"'), fail("git describe --tags", "fatal: No names found, cannot describe anything."), fail("ls .env.local", "ls: .env.local: No such file or directory"), fail('python -c "import torch"', "ModuleNotFoundError: No module named 'torch'")] },
  { name: "everyday git", steps: [fail("git commit -m x", "On branch main\nnothing to commit, working tree clean"), fail("git push", " ! [rejected]  main -> main (fetch first)\nerror: failed to push some refs to 'example.com:a/b.git'"), fail("git pull --rebase", "CONFLICT (content): Merge conflict in a.md\nerror: could not apply 1a2b3c4... x"), edit("a.md"), run("git rebase --continue"), run("git push")] },
  { name: "a server that is still starting", steps: [run("npm run dev &"), fail("curl localhost:3000/health", "curl: (7) Failed to connect to localhost port 3000: Connection refused"), run("sleep 3 && curl localhost:3000/health")] },
  { name: "a file that is then created", steps: [miss("docs/plan.md"), edit("docs/plan.md")] },
  { name: "another missing file each time", steps: (n) => [miss(`src/m${n}/index.ts`), read("src/other/index.ts")] },
  { name: "an audit's answer", steps: [fail("npm outdated", "Package  Current  Wanted\nzod      3.1.0    3.2.0"), fail("npm audit", "2 moderate severity vulnerabilities\n\nTo address all issues, run:\n  npm audit fix")] },
  { name: "fixing lint findings one by one", steps: (n) => [edit("a.py"), fail("ruff check .", `F401 [*] \`os\` imported but unused\n --> m${n}.py:1:8\nFound 1 error.`), edit(`m${n}.py`), run("ruff check .")] },
  { name: "a flaky test", steps: (n) => [edit("a.go"), fail("go test ./...", `--- FAIL: TestRace${n} (0.2s)\nFAIL`), run("go clean -testcache"), run("go test ./...")] },
  { name: "reproducing a bug", steps: [fail("python repro.py", "Traceback (most recent call last):\nKeyError: 'name'"), read("app.py"), edit("app.py"), run("python repro.py")] },
  { name: "trying the program's own error handling", steps: [edit("src/main.rs"), fail("cargo run -- --bogus", "error: unexpected argument '--bogus' found"), fail("./target/debug/app nope.txt", "Error: No such file or directory (os error 2)"), run("cargo test")] },
  { name: "a dependency that the task adds", steps: (n) => [edit("a.ts"), fail("npm test", `Error: Cannot find module 'lib${n}'`), run(`npm install lib${n}`), run("npm test")] },
  { name: "proving that a new test fails without the fix", steps: (n) => [edit("a.py"), run("git stash push a.py"), fail("pytest", `FAILED tests/test_a.py::test_new${n} - assert 0`), run("git stash pop"), run("pytest")] },
  { name: "stopping what is not running", steps: [fail("pkill -f vite", ""), fail("docker rm -f web", "Error response from daemon: No such container: web"), fail("rm out.tmp", "rm: out.tmp: No such file or directory"), fail("mkdir out", "mkdir: out: File exists"), fail("git branch -d old", "error: branch 'old' not found")] },
  { name: "a server that runs until it is stopped", steps: [fail("timeout 5 npm run dev", "VITE ready in 300 ms\nLocal: http://localhost:5173/")] },
  { name: "a version check with a fallback", steps: [run("python --version || python3 --version", "zsh: command not found: python\nPython 3.12.1"), run("which uv || echo 'uv not found'", "uv not found")] },
  { name: "a release note that mentions errors", steps: [run('git add -A && git commit -m "Fix: command not found: foo"', "[main 1a2b3c4] Fix: command not found: foo\n 1 file changed")] },
  { name: "asking for an explanation", steps: told("can you explain why that works?", "explain why this works", "why does that work? explain") },
  { name: "asking what is next", steps: told("what should we do next?", "what's next?", "what is left to do?") },
  { name: "carrying on after a limit", steps: told("Continue from where you left off.", "continue where you left off", "please continue from where we left off") },
  { name: "pasted screenshots", steps: told("[Image #1] this looks off", "[Image #1] fix this", "[Image #1] see the screenshot") },
  { name: "an apology", steps: told("wait, sorry, my mistake", "no wait, my mistake, ignore that", "actually ignore that, my mistake") },
  { name: "a worktree's own tests", steps: [fail("cd .worktrees/fix && npx jest", "FAIL .worktrees/fix/cart.test.js")] },
  { name: "looking for instructions", steps: [miss("AGENTS.md")] },
  { name: "steering the routine", steps: told("no, just commit and push", "No, commit and push it", "wait, commit and push first") },
  { name: "going on", steps: told("looks good, commit and push it") },
  { name: "going on, in Chinese", steps: told("好的，继续下一步", "好的，继续下一步吧", "继续下一步") },
  { name: "committing, in Chinese", steps: told("没问题，提交并推送代码") },
  { name: "choosing an option", steps: told("go with option 2", "ok go with option B", "let's go with option 1") },
  { name: "declining an offer", steps: told("No, that's all for today, thanks", "no, that's all for today", "No thanks, that's all for today") },
  { name: "saying that it still fails", steps: told("no, it still doesn't work", "No, still doesn't work", "that's not working, same error") },
  { name: "saying that it still fails, in Chinese", steps: told("不对，还是不行", "还是不对，还是不行啊", "不对，还是报错") },
  { name: "asking for another try", steps: told("try again, I restarted the server", "retry, restarted the server", "I restarted the server, try again") },
  { name: "different corrections", steps: told("no, make the button blue", "no, make the header sticky", "don't rename the button") },
  { name: "asking for tests of failures", steps: (n) => [edit("a.py"), run("pytest"), done, say(["now cover the failed login path with tests", "what happens to the build on a network error?", "tests pass now, the error is gone"][n]!)] },
];
