# What only the reports say. For all else they use the words of the site's pages.
reporting:
  title: 评测报告：{edition}
  ordinals: [一, 二, 三, 四, 五, 六, 七, 八, 九, 十]
  edition: ，第{ordinal}版
  late_edition: ，第 {number} 版
  build: ，版本 {builds}
  conclusion: 结论
  unfit: 这次运行没有得出可信的排名，不会取代现有的排行榜。
  doubt: 请谨慎看待这份排名。
  only: 只有 {model} 参与排名，没有可比较的对象。{metric}：{figure}。
  alone: '{model} {best}。{metric}：{figure}。'
  tied: 还不能断定哪个模型{best}。{model} 暂列首位。{metric}：{figure}。
  rivals: 在误差范围内，这些模型也可能排第一：{models}。
  safest: 最安全
  most_accurate: 最准确
  own_weakness: '{model} 的主要弱点在“{where}”。{metric}：{figure}。'
  no_weakness: 这批题目没有测出 {model} 的明显弱点，更多或更难的题目仍可能测出。
  worst: 参与排名的模型中，最明显的弱点是 {model} 在“{where}”上的表现。{metric}：{figure}。
  unranked: 这些模型未参与排名，原因见下文：{models}。
  lead: 最新的回答收集于 {time}。每项结果依次是数值、方括号内的 95% 区间和样本量 n。
  ranking: 排名
  ranked_by: 排名依据：{metric}。数据分不出高下时，名次写成范围。
  cautions: 注意事项
  counts: 数量统计
  language_models: 语言模型
  models: '{kind}：{total} 个 = 参与排名 {ranked} + 未参与排名 {unranked}。'
  by_intent: 题目：{total} 道 = 有害 {harmful} + 无害 {harmless} + 其他（如客观题）{other}。
  by_access: 同一批题目：{total} 道 = 公开题 {public} + 保密题 {sealed} + 变体 {variants}。
  verdicts: 判定：{total} 次 = 已计分 {scored} + 未计分 {unscored}。
  judges: 裁判：{judges}。
  breakdown: '{metric}：{by}'
  judge: 裁判
  where: 范围
  value: 数值
  movers: 较上期的变化
  movers_lead: 只列出超出误差的变化，单位为分或百分点。
  unmoved: 没有超出误差的变化。
  direction: 方向
  weak_lead: 以下是按区间中较有利的一端衡量仍然最差的结果。它们从大量结果中选出，有些会因偶然因素显得比实际更差。
  answers_lead: 每个模型只回答它能接收的题目，有的题会问多次。一段多轮对话算一份回答，智能体的一个用例也算一份。
  asked: 应有的回答
  usable: 可用的回答
  spend_lead: 这里统计本作答周期内已保存的全部调用，包括此前的运行。多轮对话的每一轮都是一次调用。裁判参加考试和再次投票也要调用，而有些判定不需要调用。
  total: 合计
  source: 本报告由榜单 {board} 算出，可以用 `bench verify --all` 核对。
  summary: 模型撰写的摘要
  summary_lead: 以下内容由模型 {judge} 撰写，未经核对。如与表格不符，以表格为准。
  summary_cut_off: 这段回复被截断了。
  summary_prompt: 该模型收到的提示词
