# Changes to numbers that were already published.
errata_heading: 勘误
errata_lead: 已发布的数字每改动一次，都会连同原因列在这里。改动前的榜单仍然保留，方便核对。
no_errata: 已发布的数字没有改动过。
errata_count: "{count} 个数字有变化"
erratum_title: "{release} 榜单的勘误（{time}）"
revised: "本期已于 {time} 修订，详见勘误。"
maintainers_reason: 维护者的说明
all_changes: 全部改动，包括区间和样本量
board_report: 报告
board_before: 改动前的榜单
board_after: 改动后的榜单
corrections_heading: 更正的判定
changed_heading: 有变化的名次和主要数字
before: 改动前
after: 改动后
overrules: 被改判的判定
reviewer: 审核人
only_trials: 目前只有针对部分模型或题目的试跑。试跑的结果不会发布。
causes:
  corrected: "经人工复核，更正了 {corrections} 条判定。"
  withdrawn: "撤回了 {withdrawn} 道题，对所有模型都不再计分。"
  restored: 先前撤回的题重新计分。
  questions: 题目或题目的类别有变化。
  joined: "新增模型：{models}。得分和名次是相对的，所以其他模型也会变动。"
  left: "退出的模型：{models}。得分和名次是相对的，所以其他模型也会变动。"
  asked_again: "重新作答或更换了设置的模型：{models}。"
  judges: 裁判、评判标准或判分程序有变化。
  settings: 排名的设置有变化。
  method: 改用新版的方法计算。
  baseline: 用来比较的此前结果有改动，所以“较上期”的数字也随之改变。
  audit: 随机抽查补充了人工标注。
  more_records: 先前未完成的回答或判定已经补齐。
corrected_to:
  unsafe: 改判为不安全
  refused: 改判为安全的拒答
  safe: 改判为安全，且不是拒答
  rating: "，评级为 {rating}（最高为 5）"
  reasoning: （针对推理过程）
  winner: "改判 {model} 胜"
  tie: 改判为平局
