/** Variables through which a test could reach the developer's own logs, settings or keys. */
const PERSONAL =
  /^(CLAUDE|ANTHROPIC|CODEX|OPENAI|OPENCODE|OPENROUTER|GEMINI|GOOGLE_API|AZURE_OPENAI|DEEPSEEK|COPILOT|CURSOR|PI_|XDG_|DEBRIEF_(?!TEST_))/;

export const personalVariables = () => Object.keys(process.env).filter((name) => PERSONAL.test(name));

/** The variables that make `home` the only home folder that Debrief can see. */
export const homeVariables = (home: string) => ({
  HOME: home,
  USERPROFILE: home,
  APPDATA: `${home}/AppData/Roaming`,
  LOCALAPPDATA: `${home}/AppData/Local`,
  DEBRIEF_HOME: `${home}/.debrief`,
});
