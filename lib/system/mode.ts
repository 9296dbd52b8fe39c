/** Whether this process serves a team. `serve --team` sets the variable for its threads and the web app. */
export function isTeamServer(): boolean {
  return process.env.DEBRIEF_TEAM === "1";
}
