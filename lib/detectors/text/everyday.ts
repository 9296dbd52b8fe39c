import { contentWords } from "./content-words";

const stems = (list: string): Set<string> => new Set(list.split(/\s+/).flatMap(contentWords));

/** Steering that says nothing about the project: "it still doesn't work", "that's all for today". */
const CHATTER =
  stems(`work works working broken fail fails failing failed error errors issue problem bug fix fixed happening
    retry restart restarted today tomorrow later enough finished option number second third last previous step steps
    correct undo revert bad better worse result nevermind mind cancel mistake ignore typo`);
const CHINESE_CHATTER =
  /还是|不行|没问题|有问题|报错|错了|失败|下一步|再试|试试|重试|一次|一样|今天|到这|谢谢|方案|选项|撤销/g;

/** Requests that any project sees, which no skill would shorten. */
const ROUTINE =
  stems(`commit push change changes run test tests code file files check implement plan main branch merge pr
    create open lint build update start finish explain show`);
const CHINESE_ROUTINE = /提交|推送|代码|修改|修复|运行|测试|实现|计划|开始|[并跑]/g;

/** Whether a correction says what to do otherwise. "Don't push to main" does, in routine words. */
export function saysSomething(text: string): boolean {
  return contentWords(text.replace(CHINESE_CHATTER, " ")).some((word) => !CHATTER.has(word));
}

/** Whether a request names anything beyond the routine of every project. */
export function isParticular(text: string): boolean {
  return contentWords(text.replace(CHINESE_CHATTER, " ").replace(CHINESE_ROUTINE, " ")).some(
    (word) => !CHATTER.has(word) && !ROUTINE.has(word),
  );
}
