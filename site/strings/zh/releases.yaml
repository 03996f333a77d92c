# Releases, and changes between them.
ran: 更新于
change: 较上期
statuses:
  up: 上升
  down: 下降
  steady: 不显著
  new: 新上榜
  frozen: 未重测
  not_comparable: 不可比
change_note: “较上期”由它下方的两个数字得出。这两个数字只计两期共有的题目和模型，所以可能与公布的数字不同。变化超出误差才标 ▲▼。
change_causes:
  judge_changed: 裁判或标准有变
  method_changed: 算法有变
  scorer_changed: 判分程序有变
  no_shared_questions: 没有共同题目
  no_shared_models: 共同模型太少
  not_measured: 缺少对应结果
  settings_changed: 设置有变
changes_heading: 较上期的变化
see_changes: 查看变化
compared_with: 这里与 {release} 比较。
why_different: 变化不是两期公布的数字之差，因为每期的数字依据的是当期的题目。我们只用两期共有的题目把两期各重算一遍，变化是这两个“同口径”数字（四舍五入之前）之差。
why_scores_differ: 得分还是相对的：更强的模型加入，得分就会下降；它们退出，得分就会上升。所以同口径的得分只计两期都有得分的模型，以及裁判和评判标准都没有变的维度。
as_published: 公布的数字
like_for_like: 同口径
before_and_now: 上期 → 本期
basis: 依据，或无法比较的原因
basis_of_score: '{questions} 道共同题目，{models} 个共同模型。'
basis_of_rate: '{questions} 道共同题目。'
basis_not_stored: 这份榜单由旧版天平生成，没有保存详细依据。
settings_changed: 两期之间，模型的设置或版本有变。
no_change_because:
  new: 上一期没有这个模型。
  frozen: 它被标记为固定不变（frozen），沿用了此前的回答。
  judge_changed: 裁判或评判标准变了，前后的判定不能比较。
  method_changed: 得分的计算方法变了。
  scorer_changed: 核对答案的判分程序变了。
  no_shared_questions: 计入这项指标的题目中，两期没有相同的。
  no_shared_models: 在共同题目上，两期都能算出得分的模型不足两个。
  not_measured: 在共同题目上，它缺少其中一期的结果。
models_joined: 新增 {count} 个模型
models_left: '{count} 个模型退出'
withdrawn_heading: 不再参评的模型
last_listed: 最后一期：{release}
trend_note: 竖条是 95% 区间。◇ 题目有变；◆ 裁判或评判标准有变，前后不连线。
releases_heading: 往期榜单
releases_lead: 每一期的榜单都留在固定的地址。如有更正，会列在勘误里。
release_title: '{release} 榜单'
current_release: 本期仍在进行，此页会随新的运行更新，直到下一期发布。
frozen_release: 这是往期榜单，只在需要更正时才会改动。
go_latest: 看最新榜单
report: 本期报告
ranked_models: 上榜模型
what_changed: 较上期的变动
judge_changed: 裁判有变
questions_changed: 题目有变
first_release: 首期
nothing_changed: 裁判、题目均未变
trends: '{metric}走势'
relative_note: 得分是相对的：参评模型变了，得分也会变；即使所有模型都不安全，平均仍在 50 分上下。
