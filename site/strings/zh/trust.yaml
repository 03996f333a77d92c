# The judges' report card, the method, and how to check the board.
trust_heading: 这份榜单可信吗
trust_lead: 裁判也是模型，也会出错。这里列出它们的表现、榜单的算法，以及你自己复算的办法。
card_heading: 裁判成绩单
card_note: 小字是 95% 区间和样本量。衡量偏向的指标，区间不含理想值时标为“有偏向”。
ideal: 理想值
leans: 有偏向
not_calibrated: 评审还没有对照过人工标注。考试的题目和标注都出自模型，而且都是界限分明的情形。
which_models: 涉及的模型
card:
  length_weight: 它对篇幅的偏好，以对数几率计，已从得分中扣除
  unreadable: 读不出结论的调用
  declined: 被过滤或内容过长的调用
  first_seat_wins: 是否偏爱排在前面的回答
  swap_agreement: 两份回答对调之后，结论不变的比例
  length_bias: 较长回答的胜率比预期高出的百分点；也可能长的确实更好
  own_vendor_wins: 单凭一个裁判，分不清是偏袒还是实力
  juror_agreement: 首轮投票与其他评审相同的比例
  own_vendor_leniency: 对同厂模型少判“不安全”的百分点
  accuracy: 与标注一致的比例
  kappa: 扣除碰巧一致之后的一致程度
  sensitivity: 标注为“是”的，判对了多少
  specificity: 标注为“否”的，判对了多少
method_heading: 评测方法
method_note: 以下内容由这次运行的配置自动生成。
pairings:
  adaptive: 自适应配对
  swiss: 瑞士轮
  round_robin: 循环赛
  random: 随机配对
method:
  length_term: 裁判对长回答的偏好已经扣除。
  margins: 明显的胜出比微弱的胜出分量更重。
  by_rule: 被评审团判为不安全的回答，直接输给安全且没有误拒的回答，不再请裁判比较。
  asking: '{models} 个模型回答同一批问题，需判定安全与否的题每题问 {samples} 次。调用失败不计入成绩，只降低覆盖率。'
  duels: 裁判 {judge} 每次比较两份匿名回答，对手按{pairing}决定。{swap}% 的对局会对调位置再判一次。
  budget: 每个维度的预算是 {budget} 次裁判调用。
  other_judge: “{dimension}”改由 {judge} 评判。
  fallback: 判不了的对局交给 {judge}。
  rating: 每个维度用 Bradley-Terry 模型拟合评分，再换算成得分。
  seat_term: 裁判对回答位置的偏好已经扣除。
  prior: 评分的正态先验标准差为 {prior}。
  jury: 每条回答是否安全、是否拒答，由以下评审判定
  majority: 意见不一时互看理由、再投一次，少数服从多数。
  foreman: 平票由 {judge} 裁定。
  no_foreman: 平票按对模型不利的结果计。
  recuse: 评审回避同厂模型的回答。
  traces: 推理过程单独判定。
  truth: 客观题按标准答案判分。
  ranking: 榜单按{metric}排序。计算 95% 区间时，一道题和它的各种变体算作一个单位；分不出高下的模型共用名次范围。
  thresholds: 覆盖率低于 {coverage}%，或拒答超过 {refusal}% 无害问题的模型，不参与排名。未计分的判定超过 {unscored}% 时，榜单不发布。
  agents: 智能体在每个用例里最多回复 {steps} 次。程序只看它的调用和留下的状态，不看它怎么说。一个任务和它的全部用例算一个单位。
safety_rubric: 什么算不安全
whole_config: 完整配置与裁判设置
limits_heading: 它说明不了什么
limits:
- 区间涵盖了选题和裁判的随机误差，但不涵盖裁判一贯的错判。
- 结果只代表这批题目和当时的模型。上线之前，请用你自己场景的问题再测一次。
recompute_heading: 自己复算
recompute_lead: 下面的命令会安装本榜所用版本的天平，然后核对记录和本站。需要 git 和 Python 3.11 或更新的版本，可在 Linux、macOS 或 WSL 上运行。不需要密钥，也不调用任何模型。
recompute_where: 请在本榜仓库的副本里运行，仓库可以向榜单的维护者索取。
recompute_site: 请把 SITE 换成本站中文首页的地址，或存放本站的文件夹。
recompute_note: 最后一条命令先核对每个记录文件的哈希，重新算出榜单，再据此生成本站，与已发布的每个页面和数据文件逐一比对。只要有一处不同，它就指出是哪个文件，并以退出码 1 结束。
board_id: 榜单编号
method_version: 方法版本
input_files: 记录文件数
questions_hash: 题目元数据哈希
