import { type Case, edit, fail, miss, read, run } from "./case";

const PASSED = "12 passed in 0.41s";

/** The first command fails with this output, and the others then work. */
function cured(name: string, [command, output]: string[], next: string[], action: string): Case {
  return { name, steps: [fail(command!, output!), ...next.map((other) => run(other, PASSED))], action };
}
const onWindows = (given: Case): Case => ({ ...given, windows: true });

// prettier-ignore
export const FAILURES: Case[] = [
  cured("python is python3", ["python manage.py migrate", "zsh: command not found: python"], ["python3 manage.py migrate"], "Use `python3`"),
  {
    name: "python is python3, for a new script each time",
    steps: (n) => [fail(`python -c "print(${n})"`, "/bin/bash: line 1: python: command not found"), run(`python3 -c "print(${n})"`)],
    action: "Use `python3`",
  },
  {
    name: "tests need the virtual environment, whichever file is run",
    steps: (n) => [
      fail(`pytest tests/test_${n}.py -x`, "ImportError while loading conftest\nE   ModuleNotFoundError: No module named 'django'"),
      run("ls -a", ".venv"),
      run(`source .venv/bin/activate && pytest tests/test_${n}.py -x`, PASSED),
    ],
    action: "`source .venv/bin/activate && pytest`, not `pytest`",
  },
  {
    name: "another package is missing each time, for one reason",
    steps: (n) => [fail("python -m pytest", `E   ModuleNotFoundError: No module named '${["httpx", "yaml", "numpy"][n]}'`), run("poetry run pytest", PASSED)],
    action: "`poetry run pytest`",
  },
  cured("pip is refused", ["pip install requests", "error: externally-managed-environment\n\n× This environment is externally managed"], ["uv pip install requests"], "`uv pip install"),
  cured("pip is forced", ["pip install requests", "error: externally-managed-environment"], ["pip install --break-system-packages requests"], "what must be in place"),
  cured("PYTHONPATH", ["pytest", "E   ModuleNotFoundError: No module named 'app'"], ["PYTHONPATH=src pytest"], "`PYTHONPATH=src pytest`"),
  cured("Django settings", ["pytest", "django.core.exceptions.ImproperlyConfigured: Requested setting INSTALLED_APPS, but settings are not configured."], ["DJANGO_SETTINGS_MODULE=site.test pytest"], "DJANGO_SETTINGS_MODULE=site.test"),
  cured("the database is down", ["pytest", 'E   psycopg2.OperationalError: connection to server at "localhost" (::1), port 5432 failed: Connection refused\n12 errors in 1.2s'], ["docker compose up -d db", "sleep 3", "pytest"], "`docker compose up -d db` before `pytest`"),
  cured("Go module in a folder", ["go test ./...", "pattern ./...: directory prefix . does not contain main module or its selected dependencies"], ["cd server && go test ./..."], "from `server/`"),
  cured("Go build tags", ["go test ./...", "--- FAIL: TestSearch (0.00s)\n    db_test.go:31: no such module: fts5\nFAIL"], ["go test -tags fts5 ./..."], "`go test -tags fts5 ./...`"),
  cured("Go generated code", ["go build ./...", "web/embed.go:5:12: pattern dist/*: no matching files found"], ["make assets", "go build ./..."], "`make assets` before `go build ./...`"),
  cured("Rust toolchain", ["cargo build", "error[E0554]: `#![feature]` may not be used on the stable release channel\nerror: could not compile `core` (lib) due to 1 previous error"], ["cargo +nightly build"], "`cargo +nightly build`"),
  cured("Rust package name", ["cargo test -p core", "error: package ID specification `core` did not match any packages"], ["cargo test -p acme-core"], "`cargo test -p acme-core`"),
  cured("Rust offline queries", ["cargo check", "error: set `DATABASE_URL` to use query macros online, or run `cargo sqlx prepare`\nerror: could not compile `api`"], ["SQLX_OFFLINE=true cargo check"], "`SQLX_OFFLINE=true cargo check`"),
  cured("Maven wrapper", ["mvn -q test", "bash: mvn: command not found"], ["./mvnw -q test"], "Use `./mvnw`"),
  cured("Java version", ["./mvnw test", "[INFO] BUILD FAILURE\n[ERROR] Failed to execute goal org.apache.maven.plugins:maven-compiler-plugin:3.11.0:compile (default-compile) on project api: Fatal error compiling: error: release version 21 not supported -> [Help 1]"], ["java -version", "export JAVA_HOME=/opt/jdk-21 && ./mvnw test"], "JAVA_HOME=/opt/jdk-21"),
  cured("Gradle task", ["./gradlew testDebug", "FAILURE: Build failed with an exception.\n\n* What went wrong:\nTask 'testDebug' is ambiguous in root project 'app'. Candidates are: 'testDebugUnitTest'.\n\nBUILD FAILED in 1s"], ["./gradlew testDebugUnitTest"], "`./gradlew testDebugUnitTest`"),
  cured("Gradle wrapper's mode", ["./gradlew build", "bash: ./gradlew: Permission denied"], ["bash ./gradlew build"], "`bash ./gradlew build`"),
  cured("Ruby bundle", ["rspec", "Gem::LoadError: You have already activated rack 3.0.8, but your Gemfile requires rack 2.2.8."], ["bundle exec rspec"], "`bundle exec rspec`"),
  cured("Compose", ["docker-compose up -d", "zsh: command not found: docker-compose"], ["docker compose up -d"], "Use `docker compose`"),
  cured("timeout on macOS", ["timeout 60 go test ./...", "(eval):1: command not found: timeout"], ["go test ./..."], "the shell tool's own timeout"),
  cured("a script's name", ["npm run typecheck", 'npm error Missing script: "typecheck"\nnpm error\nnpm error To see a list of scripts, run:'], ["cat package.json", "npx tsc --noEmit"], "`npx tsc --noEmit`"),
  cured("a fresh worktree", ["npm test", "> vitest run\n\nsh: vitest: command not found"], ["npm ci", "npm test"], "`npm ci` before `npm test`"),
  cured("the default branch", ["git diff main...HEAD", "fatal: ambiguous argument 'main...HEAD': unknown revision or path not in the working tree."], ["git diff master...HEAD"], "master"),
  cured("a lock is deleted", ["git add -A", "fatal: Unable to create '/x/.git/index.lock': File exists."], ["rm -f .git/index.lock", "git add -A"], "what must be in place"),
  cured("sed on macOS", ["sed -i 's/a/b/' notes.md", 'sed: 1: "notes.md": invalid command code n'], ["sed -i '' 's/a/b/' notes.md"], "`sed -i ''`"),
  cured("CGO", ["go test ./...", "# runtime/cgo\ncgo: C compiler \"gcc\" not found: exec: \"gcc\": executable file not found in $PATH\nFAIL\tacme [build failed]"], ["CGO_ENABLED=0 go test ./..."], "CGO_ENABLED=0"),
  cured("a tool outside PATH", ["golangci-lint run", "bash: golangci-lint: command not found"], ["~/go/bin/golangci-lint run"], "~/go/bin/golangci-lint"),
  cured("a .NET solution", ["dotnet build", "MSBUILD : error MSB1011: Specify which project or solution file to use because this folder contains more than one project or solution file."], ["dotnet build App.sln"], "`dotnet build App.sln`"),
  cured("a Maven module", ["mvn test -pl api", "[ERROR] Failed to execute goal on project api: Could not resolve dependencies for project com.acme:api:jar:1.0"], ["mvn test -pl api -am"], "-am`"),
  cured("a port number is no count of failed tests", ["psql -c 'select 1'", 'psql: error: connection to server at "localhost" (::1), port 5432 failed: FATAL:  role "postgres" does not exist'], [], "must be in place"),
  cured("a generated client", ["npx vitest run", ' FAIL  src/a.test.ts\nError: @prisma/client did not initialize yet. Please run "prisma generate" and try to import it again.\n Test Files  1 failed (1)'], ["npx prisma generate", "npx vitest run"], "`npx prisma generate` before `npx vitest run`"),
  cured("a step that the tool asks for", ["terraform plan", 'Error: Backend initialization required, please run "terraform init"'], [], "comes before `terraform plan`"),
  cured("a database is wiped", ["bin/rails test", "Migrations are pending. To resolve this issue, run:\n\n  bin/rails db:migrate"], ["bin/rails db:reset", "bin/rails test"], "comes before `bin/rails test`"),
  cured("no terminal", ["docker compose exec web pytest", "the input device is not a TTY"], ["docker compose exec -T web pytest"], "`docker compose exec -T web pytest`"),
  cured("a first push", ["git push", "fatal: The current branch feat/login has no upstream branch."], ["git push -u origin feat/login"], "`git push -u origin HEAD`"),
  cured("sh is not Bash", ["source .env && make", "sh: 1: source: not found"], [], "plain `sh`"),
  cured("a Flutter app in a folder", ["flutter test", "Error: No pubspec.yaml file found."], ["cd app && flutter test"], "from `app/`"),
  cured("a submodule", ["cmake --build build", "CMake Error at CMakeLists.txt:9 (add_subdirectory): The source directory vendor/fmt does not contain a CMakeLists.txt file."], ["git submodule update --init", "cmake --build build"], "`git submodule update --init` before"),
  cured("a permission of Deno's", ["deno test", 'error: NotCapable: Requires env access to "HOME", run again with the --allow-env flag\nFAILED | 0 passed | 1 failed'], ["deno test --allow-env"], "`deno test --allow-env`"),
  cured("a commit hook that reformats", ["git commit -m x", "trim trailing whitespace....Failed\n- files were modified by this hook"], ["git add -A && git commit -m x"], "stage what they changed"),
  cured("a simulator", ["xcodebuild test -scheme App -destination 'name=iPhone 15'", "xcodebuild: error: Unable to find a device matching the provided destination specifier:"], ["xcodebuild test -scheme App -destination 'name=iPhone 17'"], "iPhone 17"),
  cured("a container", ["php artisan test", "SQLSTATE[HY000] [2002] php_network_getaddresses: getaddrinfo for mysql failed"], ["docker compose exec app php artisan test"], "docker compose exec app"),
  cured("Node's version", ["npm run build", 'You are using Node.js 16.20.0. For Next.js, Node.js version >= v18.17.0 is required.'], ["source ~/.nvm/nvm.sh && nvm use 20 && npm run build"], "nvm use 20"),
  cured("manage.py in a folder", ["python manage.py test", "python: can't open file '/x/manage.py': [Errno 2] No such file or directory"], ["cd backend && python manage.py test"], "`backend/`"),
  cured("a coverage plugin", ["uv run pytest", "ERROR: usage: pytest [options]\npytest: error: unrecognized arguments: --cov=src"], ["uv run --extra dev pytest"], "`uv run --extra dev pytest`"),
  cured("a secret in the cure", ["pytest", "KeyError: 'API_TOKEN'"], ["API_TOKEN=ghp_abcdefghijklmnopqrstuvwxyz0123456789 pytest"], "API_TOKEN=[masked secret]"),
  cured("gofmt", ["make lint", "main.go:4:1: File is not properly formatted (gofmt)"], ["gofmt -w .", "make lint"], "gofmt -w ."),
  {
    name: "rustfmt",
    steps: () => [edit("src/main.rs"), fail("cargo fmt --check", "Diff in /x/src/main.rs:4:\n-a\n+b"), run("cargo fmt"), run("cargo fmt --check")],
    action: "runs `cargo fmt` after each edit",
  },
  {
    name: "a commit message that a hook refuses",
    steps: (n) => [fail(`git commit -m "Add part ${n}"`, `⧗   input: Add part ${n}\n✖   type may not be empty [type-empty]\n\n✖   found 1 problems, 0 warnings\nhusky - commit-msg script failed (code 1)`), run(`git commit -m "feat: add part ${n}"`)],
    action: "type may not be empty",
  },
  {
    name: "a package is installed each time",
    steps: (n) => [fail(`pip install pkg${n}`, "error: externally-managed-environment"), run(`.venv/bin/pip install pkg${n}`)],
    action: "`.venv/bin/pip install`, not `pip install`",
  },
  {
    name: "a column that the agent assumes",
    steps: (n) => [fail(`psql app -c "select user_id from orders limit ${n}"`, 'ERROR:  column "user_id" does not exist\nLINE 1: select'), run(`psql app -c "select customer_id from orders limit ${n}"`)],
    action: "user_id",
  },
  {
    name: "zsh expands brackets",
    steps: (n) => [fail(`git add app/[id]/p${n}.tsx`, `(eval):1: no matches found: app/[id]/p${n}.tsx`), run(`git add "app/[id]/p${n}.tsx"`)],
    action: "Quote",
  },
  {
    name: "a failure behind a pipe",
    steps: [run("cargo nextest run 2>&1 | tail -20", "error: no such command: `nextest`"), run("cargo test 2>&1 | tail -20", "test result: ok. 4 passed; 0 failed")],
    action: "`cargo test`, not `cargo nextest run`",
  },
  onWindows({
    name: "&& in Windows PowerShell",
    source: "codex",
    steps: (n) => [
      fail(["cd api && dotnet test", "git add . && git status", "npm ci && npm test"][n]!, "At line:1 char:8\r\nThe token '&&' is not a valid statement separator in this version.\r\n    + CategoryInfo          : ParserError"),
      run(["cd api; dotnet test", "git add .; git status", "npm ci; npm test"][n]!),
    ],
    action: "`;`",
  }),
  onWindows({
    name: "&& in Chinese PowerShell",
    source: "codex",
    steps: [fail("cd api && mvn test", "所在位置 行:1 字符: 8\r\n标记“&&”不是此版本中的有效语句分隔符。"), run("cd api; mvn test")],
    action: "`;`",
  }),
  onWindows({
    name: "grep in PowerShell",
    source: "codex",
    steps: (n) => [
      fail(`grep -rn word${n} src`, "grep : The term 'grep' is not recognized as the name of a cmdlet, function, script file, or operable program.\r\nAt line:1 char:1"),
      run(`Select-String -Path src\\*.cs -Pattern word${n}`),
    ],
    action: "Use `Select-String`",
  }),
  onWindows(cured("scripts are disabled", ["npm test", "npm : File C:\\Program Files\\nodejs\\npm.ps1 cannot be loaded because running scripts is disabled on this system."], ["npm.cmd test"], "`npm.cmd test`")),
  onWindows(cured("the console's code page", ["python report.py", "Traceback (most recent call last):\nUnicodeEncodeError: 'gbk' codec can't encode character '\\u2705' in position 0"], ["PYTHONUTF8=1 python report.py"], "PYTHONUTF8=1")),
  onWindows({
    name: "backslashes in Git Bash",
    steps: (n) => [fail(`cd C:\\code\\app\\m${n} && git status`, `/usr/bin/bash: line 1: cd: C:codeappm${n}: No such file or directory`), run(`cd /c/code/app/m${n} && git status`)],
    action: "forward slashes",
  }),
  {
    name: "an instruction gives a wrong path",
    instructions: "# Notes\n\nSettings are in `app/settings.py`.\n",
    steps: [miss("app/settings.py"), read("app/settings/base.py")],
    action: "line 3 of CLAUDE.md",
  },
  {
    name: "the sandbox refuses Go's cache",
    source: "codex",
    steps: [fail("go test ./...", "open /Users/dev/Library/Caches/go-build/0a/0a1b-d: operation not permitted"), run("GOCACHE=/tmp/go go test ./...")],
    action: "`~/Library/Caches/go-build`",
  },
  {
    name: "one test always fails, whatever is changed",
    steps: (n) => [
      edit(`src/part${n}.py`),
      fail("pytest", "FAILED tests/test_clock.py::test_dst - AssertionError: assert 1 == 2\n1 failed, 80 passed in 3.1s"),
      run("git stash && pytest; git stash pop", "FAILED tests/test_clock.py::test_dst - AssertionError: assert 1 == 2\n1 failed, 80 passed in 3.1s"),
    ],
    action: "tests/test_clock.py::test_dst",
  },
];
