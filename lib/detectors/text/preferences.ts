import { sentences } from "./content-words";
import { either } from "./either";
import { ASKS_BEFORE_COMMIT } from "./steps/branches";

/** A way of working that people ask for in many wordings, which share no words to compare. */
export interface Preference {
  /** The key of its findings. */
  id: string;
  /** What was said, as it follows "a person told the agent". */
  told: string;
  says: RegExp;
  /** A sentence that holds this means something else. */
  unless?: RegExp;
  /** It can only be a complaint once the agent has changed something. */
  afterWork?: true;
  /** People also say it to set a task. It is a complaint only in these words, or where it stops an edit. */
  complains?: RegExp;
  /** Recognises a line of instruction that already asks for it. */
  said: RegExp;
  /** Recognises a line of instruction that asks for the opposite. */
  opposed?: RegExp;
  title: string;
  rule: string;
  /** Only the team knows what exactly the rule should say. */
  needsTerms?: true;
  /** People say it of some cases, so it adds to the project's line and never replaces it. */
  isException?: true;
}

const NOT = String.raw`(?<!(?:they|it|that|which) )(?:don['’]?t|do not|never|shouldn['’]?t|should not|no need to|stop)`;

export const PREFERENCES: Preference[] = [
  {
    id: "keep-plans-out-of-git",
    told: "to keep its plans out of the repository",
    says: either(
      String.raw`\b${NOT} (?:commit|check in|keep|push|track)(?:t?ing)? (?:the |these |those |any |your )?(?:plans?|specs|design docs?|planning \w+)\b`,
      String.raw`\b(?:remove|drop|exclude|unstage) \S*(?: \S+)?\b(?:plans?|specs)\b\S*(?: files?| docs?)? from (?:the |this )?(?:pr|git|commit|branch|repo|#?\d)`,
      String.raw`\b(?:plans?|specs|design docs?)\b.{0,50}\b(?:not|n['’]t|nothing|never)\b.{0,12}\b(?:committed|checked in)`,
      "(?:计划|計[畫劃]|plan).{0,8}不[要用]提交",
    ),
    unless: /\byet\b/i,
    said: /\b(?:not|never|n['’]t) (?:commit|check in)\b[^.]{0,40}\b(?:plans?|specs)\b|\b(?:plans?|specs)\b[^.]{0,60}\b(?:not|never) (?:be )?committed/i,
    opposed: /^(?!.*(?:\bnot|\bnever|n['’]t)\b).*\bcommit (?:the |your |each )?(?:plans?|specs?)\b/i,
    title: "Have the agent keep its plans out of git",
    rule: "Keep plans and design notes out of commits and pull requests unless you are asked to add them, also where a skill says to commit them.",
  },
  {
    id: "no-backward-compatibility",
    told: "that the old behaviour need not be kept",
    says: either(
      String.raw`\b(?:no need (?:for|to)|${NOT} (?:need|want|care about|worry about|keep|add|maintain)|no|forget(?: about)?|drop|remove) (?:\w+ ){0,2}(?:backwards?[- ]?compat|back-?compat|legacy (?:support|fallbacks?|plumbing|alias)|compat\w* (?:shim|layer))`,
      String.raw`\b(?:be|just) hard[- ]deprecated?\b`,
      "不(?:需要|用|要)(?:考[虑慮])?(?:向[后後下前])?(?:兼容|相容)",
    ),
    unless: /\b(?:issues?|problems?|breaks?)\b/i,
    said: /\b(?:no|not|never|avoid)\b[^.]{0,30}(?:backwards?[- ]compat|\bcompat\w* shims?\b)|\bhard[- ]deprecat|\b(?:non-?breaking|breaking changes?|backwards?[- ]compat\w*)\b[^.]{0,40}\b(?:unless|except|only (?:if|when|for))\b/i,
    opposed:
      /^(?!.*(?:\bno|\bnot|\bnever|n['’]t)\b).*\b(?:maintain|preserve|keep|must be|ensure)\b[^.]{0,20}backwards?[- ]compat/i,
    isException: true,
    title: "Tell the agent when backward compatibility is not needed",
    rule: "Do not keep aliases, fallbacks or shims for backward compatibility unless you are asked to. If a change breaks something that has been released, say so and ask.",
  },
  {
    id: "keep-it-simple",
    told: "that the work was more complicated than it had to be",
    says: either(
      String.raw`(?:\b(?:is|are|seems?|feels?|looks?|too|you|you['’]re|stop|not)|['’]s|n['’]?t) (?:\w+ ){0,2}(?:over[- ]?(?:engineer|complicat)|overkill)`,
      String.raw`\b(?:too|overly|unnecessarily|needlessly) (?:complex|complicated|defensive)\b`,
      String.raw`\bmore (?:complex |complicated )?than (?:is |was )?(?:necessary|needed|(?:it|they) needs? to be)`,
      String.raw`\bYAGNI\b|\bkeep (?:it|this|things) simple\b`,
      "[过過]度(?:设计|設計)|太[复複][杂雜]",
    ),
    unless: /\b(?:might|may|if|unless|but)\b/i,
    afterWork: true,
    said: /\bYAGNI\b|\bKISS\b|over[- ]?engineer|\b(?:simplest|smallest) (?:\w+ )?(?:change|solution|thing)/i,
    title: "Have the agent make the smallest change that works",
    rule: "Make the smallest change that solves the problem. Add no option, abstraction or handling for a case that cannot happen yet, and ask first if the design has to grow.",
  },
  {
    id: "fewer-comments",
    told: "to leave out needless comments",
    says: either(
      String.raw`\b(?:${NOT} (?:add|write|need|put)(?:ing)?|no need for|remove|delete|get rid of) (?:\w+ ){0,2}(?:extra|obvious|unnecessary|useless|redundant|verbose|excessive|inline|narrat\w+) comments?\b`,
      String.raw`\b(?:${NOT} (?:add|write)(?:ing)?|too many) (?:any |code |so many )?comments\b`,
      String.raw`\bcomments\b.{0,25}\b(?:narrat\w+|too (?:verbose|long|wordy))`,
      "不要.{0,4}(?:注释|註解)|(?:注释|註解)太多",
    ),
    unless: /\b(?:pr|review|github|issue|post\w*|thread)\b/i,
    said: /\bcomments?\b[^.]{0,60}\b(?:why|obvious|narrat\w+|sparingly)\b|\b(?:no|not|never|avoid|n['’]t)\b[^.]{0,30}\b(?:obvious|unnecessary|redundant|inline) comments/i,
    title: "Stop the agent writing comments that repeat the code",
    rule: "Write a comment only for a reason that the code cannot show. Do not narrate what the code does or how it came to be.",
  },
  {
    id: "discuss-first",
    told: "to talk it over before it changed anything",
    says: either(
      String.raw`\b${NOT} (?:(?:change|edit|modify|implement|fix|do) anything|(?:make|write) (?:any )?(?:code )?(?:changes|edits|code)|(?:start )?(?:implement|cod)(?:e|ing)?(?: it)?) (?:just )?yet\b`,
      String.raw`\b(?:tell me|explain|discuss|answer|ask me)\b.{0,25}\bbefore (?:you )?(?:chang|edit|implement|mak(?:e|ing) (?:any )?changes)`,
      String.raw`\b(?:present|show me|give me) (?:the |a |your )?plan first\b|\bI (?:was )?(?:only|just) ask(?:ed|ing)(?: you)?(?: a question|[,.]|$)`,
      "(?:跟|和)我(?:討論|讨论)|先(?:討論|讨论)|先(?:不要|别|別)(?:改|动|動|写|寫)",
    ),
    complains: /\b(?:only|just) ask|\b(?:stop|always|never|next time)\b/i,
    said: /\b(?:discuss|propose|ask|confirm|approval)\b[^.]{0,50}\bbefore (?:you )?(?:edit|implement|chang|cod(?:e|ing)\b|(?:mak|writ)\w+ (?:any )?(?:code|changes))|先(?:討論|讨论)/i,
    opposed: /\b(?:without (?:asking|waiting)|do not (?:ask|wait) for (?:permission|confirmation|approval))/i,
    title: "Have the agent discuss a problem before it edits",
    rule: "When you are asked a question, or told of a problem without being asked to fix it, give your findings and the options, and wait for a choice before you edit.",
  },
  {
    id: "stay-in-scope",
    told: "that it had changed what nobody asked it to",
    says: either(
      String.raw`\bI (?:didn['’]?t|did not|never) (?:ask|tell) (?:for th(?:at|is)|you to (?:change|edit|add|remove|delete|touch|modify|refactor|implement|rewrite))`,
      String.raw`\bwho (?:asked|told) you to\b|\b(?:revert|undo|remove) (?:\w+ ){0,2}unrelated (?:changes|edits)|\byou (?:changed|touched|modified) (?:\w+ )?unrelated\b`,
      "(?:没|沒)有?(?:让|讓|叫)你(?:改|删|刪|加)|[谁誰](?:让|讓|叫)你",
    ),
    afterWork: true,
    said: /\b(?:(?:change|do|edit) only|only (?:change|do|edit|make))\b[^.]{0,30}\b(?:asked|requested)\b|(?:\bnot|\bnever|n['’]t) (?:change|touch|modify|refactor|edit)\b[^.]{0,20}\bunrelated\b|\b(?:no|avoid) (?:unrelated changes|scope creep)\b/i,
    title: "Keep the agent to what it was asked to change",
    rule: "Change only what the task needs. If you see something else that should change, say so and leave it.",
  },
  {
    id: "commit-when-asked",
    told: "not to commit or push by itself",
    says: either(
      String.raw`\b${NOT} (?:commit|push)(?:t?ing)?(?: (?:or|and) push)?(?: anything)? (?:yet|until|unless|without|before I|automatically)\b`,
      String.raw`\bwhy did you (?:commit|push)(?: it| that| this)?\W*$|\bI (?:didn['’]?t|did not|never) (?:ask|tell) you to (?:commit|push)`,
      "(?:先不要|不要自[动動]|先别|先別) ?(?:提交|推送|commit|push)(?:代[码碼])?(?:[，。！,. ]|$)",
    ),
    unless: /\b(?:tests?|lint\w*|checks?|ci|running)\b/i,
    said: ASKS_BEFORE_COMMIT,
    opposed:
      /\b(?:always|must) (?:commit|push) (?:your|the|all|and|after|when)\b|\bcommit (?:early|often|after each|as you go)/i,
    title: "Have the agent wait to be asked before it commits",
    rule: "Do not commit or push until you are asked to.",
  },
  {
    id: "fold-fixes-into-commits",
    told: "to fold its changes into the commits that they belong to",
    says: either(
      String.raw`\b(?:add(?:ed)?|fold(?:ed)?|squash(?:ed)?|fix ?up|amend(?:ed)?)\b.{0,25}\b(?:in|into|to) (?:the|an?|its|their) (?:current|existing|right|previous|last|original|same|relevant) commit`,
      String.raw`\bamend (?:the|that|your) (?:last |previous )?commit\b(?! message)|\b${NOT} (?:make|create|add) (?:a new|another|a separate) commit\b`,
    ),
    unless: new RegExp(
      String.raw`\b${NOT} (?:amend|squash|fold|add (?:it|this|that))|\bcommit message (?:that|about)\b`,
      "i",
    ),
    afterWork: true,
    said: /--fixup\b|--autosquash\b|\b(?:fold|squash|amend)\b[^.]{0,40}\binto the\b[^.]{0,20}\bcommit/i,
    opposed: /\b(?:not|never|n['’]t)\b[^.]{0,20}\bamend\b|\balways (?:create|make) (?:a )?new commits?\b/i,
    title: "Have the agent fold fixes into the commits that they belong to",
    rule: "Fold a fix to work that is not merged yet into the commit that it belongs to, with `git commit --fixup` and `git rebase --autosquash`. Make a new commit only for a new topic.",
  },
  {
    id: "commit-conventions",
    told: "how commits are to be worded",
    says: either(
      String.raw`\b(?:use|follow) (?:the |our )?(?:conventional[- ]commits?|commit (?:message )?(?:conventions?|format))\b`,
      String.raw`\b(?:commit (?:message|title|subject|type|scope|prefix))s? (?:should|must|needs? to|(?:is|are) (?:wrong|too long))\b|\bwrong commit (?:type|scope|prefix)\b`,
      String.raw`\bshould (?:be|have been) an? \W?(?:feat|fix|chore|refactor|docs|perf|ci)\W?(?: commit\b|,? not an? \W?(?:feat|fix|chore|refactor)\b)`,
    ),
    afterWork: true,
    said: /\bconventional commits?\b|\bcommit messages? (?:must|should|follow)/i,
    title: "Write down how commits are worded",
    rule: "Word each commit message by the project's convention: its types, its scopes and what counts as breaking.",
    needsTerms: true,
  },
  {
    id: "no-attribution",
    told: "to leave its own name out of commits and pull requests",
    says: either(
      String.raw`\b(?:${NOT}|remove|drop|without|no)\b.{0,30}(?:co-?authored|\b(?:claude|codex|yourself|ai) as (?:a |the )?co-?author|generated (?:with|by) \[?claude|\b(?:claude|ai) attribution)`,
      String.raw`\b(?:without|sem|sin|sans|ohne) (?:\S+ ){0,3}co-?auth?or\b`,
    ),
    unless: /\bforget\b/i,
    said: /\b(?:no|not|never|n['’]t)\b[^.]{0,50}(?:co-?author|attribution)/i,
    opposed: /^(?!.*(?:\bno|\bnot|\bnever|n['’]t)\b).*co-authored-by/i,
    title: "Stop the agent signing commits and pull requests",
    rule: "Add no `Co-Authored-By` line for yourself, and no “Generated with” line, to a commit or a pull request.",
  },
  {
    id: "fix-the-cause",
    told: "to fix the cause and not to work round it",
    says: either(
      String.raw`\b${NOT} (?:just |try )?(?:skip|disabl|suppress|silenc|comment out)\w* (?:the |these |those |that |any )?(?:failing )?(?:tests?|lint\w*|warnings?|errors?)\b`,
      String.raw`\b(?:that|this|it)(?:['’]s| is| feels| seems| looks)(?: like)? (?:just |really |too |a bit )?(?:a hack|hacky|a band-?aid)\b|\bno (?:hacks|workarounds|band-?aids)\b|\bnot (?:just )?(?:a workaround|the symptoms?)\b`,
      "治[标標]不治本",
    ),
    unless: /\bmy\b/i,
    afterWork: true,
    said: /\b(?:fix|find|address) (?:the )?root causes?\b|\b(?:no|never|avoid)\b[^.]{0,20}\b(?:workarounds|hacks)\b/i,
    title: "Have the agent fix causes, and not work round them",
    rule: "Fix the cause of a failure. Do not skip a test, silence a warning or add a workaround without asking.",
  },
  {
    id: "reuse-what-exists",
    told: "to use what the project already has",
    says: either(
      String.raw`\b(?:we|there) already (?:have|has|is|are) (?:an? |the )?(?:\w+ ){0,2}(?:helper|function|component|util\w*|method|hook|class|module|constant)s?\b`,
      String.raw`\b(?:should|why (?:not|didn['’]?t you)|just|please) (?:re-?)?use (?:the |our )existing\b|\b${NOT} (?:duplicat|reinvent|re-?implement)\w*`,
      "[复複]用(?:现有|現有|已有)|不要重[复複]造",
    ),
    afterWork: true,
    said: /\b(?:re-?use|search for|check for|look for|prefer) (?:an? |the )?existing\b/i,
    title: "Have the agent look for existing code before it writes its own",
    rule: "Before you write a helper, a component or a constant, search for one that the project already has, and use it.",
  },
];

const MAX_SENTENCE = 300;
/** It wants to know something. "Why did you" and "shouldn't" reproach, and so do state a preference. */
const ASKS = /^(?:is|are|do|does|would|should|what|how|which)\b.*\?$/i;

/** The preferences that a text states, each with the sentence that does. */
export function preferencesIn(text: string): { preference: Preference; sentence: string }[] {
  const parts = sentences(text).filter((part) => part.length <= MAX_SENTENCE && !ASKS.test(part));
  return PREFERENCES.flatMap((preference) => {
    const sentence = parts.find((part) => preference.says.test(part) && !preference.unless?.test(part));
    return sentence ? [{ preference, sentence }] : [];
  });
}
