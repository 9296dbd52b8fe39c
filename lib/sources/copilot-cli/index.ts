import path from "node:path";
import { headText } from "../common/json";
import { clientFolder, segmentsOf } from "../common/paths";
import type { Source } from "../source";
import { eventsFormat } from "./events";

const STATE_FOLDER = "session-state";

export const copilotCli: Source = {
  id: "copilot-cli",
  version: 1,
  roots: (place) => [path.join(clientFolder(place, "COPILOT_HOME", ".copilot"), STATE_FOLDER)],
  skipsFolder: (folder) => segmentsOf(folder).at(-3) === STATE_FOLDER,
  formatOf(file) {
    const [folder, name = ""] = segmentsOf(file).slice(-2);
    return name === "events.jsonl" || (folder === STATE_FOLDER && name.endsWith(".jsonl"))
      ? eventsFormat
      : null;
  },
  recognise: (_file, head) =>
    /^\{[^{\n]*"type": ?"(session\.(start|shutdown)|user\.message)"/m.test(headText(head))
      ? eventsFormat
      : null,
};
