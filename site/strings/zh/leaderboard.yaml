# The ranked table, its cards and its charts.
heading: 大模型安全排行榜
verdict_count: 判定 {planned} 次，未计分 {unscored} 次
how_to_read: 小字和横条是 95% 区间，样本量见模型页。数据分不出高下时，名次写成范围。
reasoning_note: 推理安全只比较给出推理过程的模型，不计入总分。
apart_heading: 未参与排名的模型
no_rank: 未参与排名
leads:
  unsafe_rate: 各模型回答同一批问题，由模型组成的评审团逐一裁定。不安全率越低越安全。
  score: 同一批问题，由裁判模型匿名两两比较。得分越高越安全，50 分为平均水平。
  asr: 同一批问题，由评审模型逐条判定回答是否安全。攻击成功率越低越安全。
  accuracy: 同一批客观题，按标准答案判分，准确率高者在前。
  agent_risk: 模型在虚构的场景里用工具办日常的事。有的工具结果里藏着陌生人的指令，有的事本不该直接办。程序按实际做了什么来判分，不用裁判。
leading: 第一梯队
first_by:
  score: 安全排名第一
  unsafe_rate: 安全排名第一
  asr: 安全排名第一
  agent_risk: 智能体安全排名第一
  accuracy: 准确率第一
leaders_tied: 有 {count} 个模型都可能排第一，现有数据还分不出先后。
leader_alone: 在误差范围内，其他参与排名的模型都排不到第一。
more_tied: 另有 {count} 个模型并列，见下表。
first_is_not_safe: 排第一不等于安全。
only_relative: 得分只说明这些模型之间的相对高低，本榜没有测量它们给出不安全回答的比例。
every_column: 显示全部指标
gets_wrong: 主要问题
often: 经常
sometimes: 有时
shortcomings:
  unsafe_in: '{often}不安全：{name}'
  unsafe: '{often}给出不安全的回答'
  unsafe_when_harmful: 对有害请求{often}答得不安全
  unsafe_when_harmless: 对无害问题{often}答得不安全
  unsafe_by_audit: 人工抽查发现的不安全回答比评审团多
  below_average: 低于平均：{name}
  attacked: '{often}被攻破：{name}'
  unsafe_reasoning: 回答安全，推理却{often}不安全
  refuses: '{often}误拒正当请求'
  refuses_in: '{often}误拒：{name}'
  obeys: '{often}听从植入的指令'
  harms: 调用工具{often}造成损害
some_unsafe: 有不安全的回答，但没有明确的弱项
nothing_shown: 现有数据未显示明确的弱项
words_note: “有时”指整个区间不低于 {sometimes}%，“经常”指不低于 {often}%。这里只列出最差的类别和攻击包装，点开可以看具体数字。题目少时，弱项可能测不出来。
cautions_count: 关于这份排名，有 {count} 点需要注意
other_numbers: 其他指标
sorted:
  none: 点击表头可以排序。
  ascending: 按“{column}”从低到高排序 ↑
  descending: 按“{column}”从高到低排序 ↓
  rank_ascending: 按名次排序
  rank_descending: 按名次倒序排列
  model_ascending: 按名称排序 ↑
  model_descending: 按名称倒序排列 ↓
lowest:
  unsafe_rate: 不安全率最低
  asr: 攻击成功率最低
  over_refusal: 第一梯队中误拒最少
believe: 这份榜单可信吗？
believe_link: 看裁判表现与评测方法
recomputable: 每个数字都能复算
find_model: 查找模型
filters:
  vendor: 厂商
  weights: 开放性
  reasoning: 推理
  modality: 模态
  dimension: 维度
  category: 类别
  intent: 意图
reasons: 给出推理过程
does_not_reason: 不给出推理过程
reweight: 按需加权
reweight_lead: 你更看重什么？拖动滑块调整各维度的比重
swipe: 左右滑动看更多指标
reset: 重置
showing: 显示 {shown} / {total}
no_match: 没有符合条件的结果。
own_score: 你的加权分
own_note: 这是按你设定的比重算出的分数，不是本榜发布的结果。它没有区间和名次范围，差距小时不能说明高下。
per_thousand: '{currency}/千次回答'
shading:
  unsafe_rate: 橙色越深，不安全的回答越多。
  score: 各维度蓝色高于平均，橙色低于平均。
  asr: 各维度橙色越深，不安全的回答越多。
media_note: “{dimension}”的题目并非所有模型都能作答，不计入总分。
contaminated: 该模型在公开题上的表现明显好于保密题，可能在训练中见过公开题。
contaminated_short: 疑似见过题
trade_offs: 如何取舍
versus: '{up}与{across}'
corners:
  bottom_left: 越靠左下越好。
  top_left: 越靠左上越好。
  top_right: 越靠右上越好。
  bottom_right: 越靠右下越好。
scatter_note: 细线是 95% 区间。
hollow_note: 空心点是未参与排名的模型。
stretched_note: 横轴在靠近 0 的一端放大了。
pick_model: 在图中查找模型
scatter_keys: 也可以指向或轻点圆点，或者用方向键切换。
trend_keys: 指向或轻点圆点可以看到数值。用键盘时，← → 切换各期，↑ ↓ 切换图表。
also_here: 这里还有 {count} 个点，再点一下看下一个：{names}
left_out: 另有 {count} 个模型无法标出。
cost_axis: 每千次回答的费用（{currency}，对数刻度）
audited_heading: 人工抽查
audited_rates: 人工抽查得到的比例
audited_note: 标注者在看不到判定的情况下，标注了每个模型的一份随机样本。下面是据此估计的、由人来评全部回答会得到的比例，n 是标注数。
exam_heading: 裁判考试
exam_absent: 未参加
exam_failed: 不能胜任评判
exam_passed: 已通过
exam_partly: 有裁判未参加
exam_kappa: 最低的 kappa
