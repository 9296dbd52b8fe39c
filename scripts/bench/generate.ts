// Writes one corpus. It is a process of its own, so that every core can write one.
import { writeCorpus, writeLongLog } from "./corpus";

const [kind, home = "", bytes, seed] = process.argv.slice(2);
(kind === "long" ? writeLongLog : writeCorpus)(home, Number(bytes), Number(seed));
