/** A test runner's summary in which at least one test passed. */
export const TESTS_PASSED =
  /\b[1-9]\d* pass(?:ed|ing)?\b|^ok {2,}\s|^PASS\b|BUILD SUCCESS|Tests run: [1-9]|^Ran [1-9]\d* tests?|\bPassed: +[1-9]|\b[1-9]\d* examples?,|^test result: /m;

export const CHECK_FAILED =
  /\b[1-9]\d* (?:failed|failing|fail|errors?)\b|^FAIL|Formatter would|exited with code [1-9]|(?:BUILD|\*\* TEST) FAIL|^error: could not compile/m;
