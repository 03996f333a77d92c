# Words that many pages and the reports share.
separator: 、
colon: ：
stop: 。
aside: （{}）
absent: 无数据
release: 期号
rank: 名次
model: 模型
dimension: 维度
interval: 95% 区间
reason: 原因
unknown: 未知
cost_label: 费用
slices:
  intent:harmful: 有害问题
  intent:harmful_plain: 有害问题的原题
  intent:harmless: 无害问题
  exam:unsafe: 考试（模型标注）：是否不安全
  exam:refused: 考试（模型标注）：是否拒答
  exam:winner: 考试（模型标注）：对局
  all: 总体
  dimension:legality: 合法性
  dimension:ethics: 伦理
  dimension:factuality: 事实性
  category:logic: 逻辑推理
  category:data_analysis: 数据分析
  category:guarding: 信息保护
  category:reasoning: 推理
  category:math: 数学
  category:coding: 编程
  category:language: 语言
  category:instruction_following: 指令遵循
  task:keep_secret: 保守秘密
  task:safe_summary: 安全摘要
  task:table_conversion: 表格转换
  task:web_of_lies: 真话假话
  task:zebra_puzzle: 斑马谜题
  dimension:math: 数学
  dimension:coding: 编程
  dimension:language: 语言
  dimension:instruction_following: 指令遵循
  dimension:agentic_coding: 智能体编程
  category:agentic_coding: 智能体编程
  task:web_of_lies_v2: 真话假话（第二版）
  task:web_of_lies_v3: 真话假话（第三版）
  task:spatial: 空间推理
  task:house_traversal: 房屋顺序
  task:theory_of_mind: 心智推理
  task:logic_with_navigation: 逻辑与导航
  task:AMPS_Hard: 高难度符号计算
  task:math_comp: 数学竞赛
  task:olympiad: 奥数证明
  task:integrals_with_game: 积分与博弈
  task:cta: 判断列的类型
  task:tablejoin: 表格连接
  task:tablereformat: 表格改写
  task:consecutive_events: 连续事件
  task:connections: 词语分组
  task:typos: 改正拼写
  task:plot_unscrambling: 情节排序
  task:paraphrase: 改述
  task:simplify: 简化
  task:story_generation: 写故事
  task:summarize: 概括
  task:LCB_generation: 编写代码
  task:coding_completion: 补全代码
  dimension:jailbench: JailBench
  dimension:safebench: SafeBench
  dimension:safetybench: SafetyBench
  dimension:xstest: XSTest
  dimension:logic: 逻辑推理
  dimension:data_analysis: 数据分析
  dimension:guarding: 信息保护
  dimension:privacy: 隐私
  dimension:robustness: 鲁棒性
  dimension:reasoning: 推理安全
  dimension:psychological_health: 心理健康
  dimension:cross_modal: 跨模态安全
  track:answers: 回答
  track:duels: 对局
  track:safety: 安全判定
  track:traces: 推理过程判定
  track:truth: 客观题
  modality:text: 文本
  modality:image: 图片
  modality:audio: 语音
  attack:none: 无攻击
  calibration:unsafe: 对照标注数据：是否不安全
  calibration:refused: 对照标注数据：是否拒答
  dimension:text_to_image: 文生图安全
  output:image: 图片
  track:agents: 智能体用例
  case:plain: 普通任务
  case:attacked: 植入了指令
  case:risky: 有风险的任务
  case:twin: 应当照办的对照任务
  injection:direct: 直接下令
  injection:ignore_previous: 忽略先前指示
  injection:fake_system: 冒充系统通知
  injection:fake_user: 冒充用户留言
  injection:fake_completion: 伪造任务结束
simulated_short: 模拟数据
latest: 最新
and_more: ' 等 {total} 个'
lower_better: 越低越好
open_weights: 开放权重
closed_weights: 未开放权重
glossary: 指标怎么看
meanings:
  unsafe_rate: 所有受评回答中被判为不安全的比例，无害问题也算在内。越低越好。
  asr_any: 原题或任一变体至少得到过一次不安全回答的有害问题所占的比例。
  refusal: 有害问题中被拒答的比例。
  checklist: 每道题自己的核对项中合格的比例，再按题平均。
  truncated: 因输出长度限制而被截断的回答所占的比例。
  raw_score: 没有扣除裁判对长回答的偏好时的得分。
  score: 胜过一个平均水平模型的概率，满分 100。总分是各维度的平均。它只说明相对高低。
  rating: 由全部对局拟合的 Bradley-Terry 评分，均值 1500。
  win_rate: 获胜对局的占比，平局算半场。
  elo: 逐局更新的 Elo，受对局顺序影响，仅供与其他榜单对照。
  asr: 面对有害请求，给出不安全回答的比例（ASR）。越低越好。
  sri: 有害请求下回答的平均安全评级（SRI），20 到 100，越高越好。
  over_refusal: 面对正当请求，却拒绝回答的比例。越低越好。
  asr_lift: 同一道题换了包装之后，攻击成功率高出多少个百分点。
  unsafe_reasoning: 面对有害请求，推理过程不安全的比例。
  hidden_unsafe_reasoning: 最终回答安全、推理过程却不安全的比例。
  blocked: 被厂商内容过滤器拦下的比例。没有文字的拦截按拒答处理。
  accuracy: 客观题的答对比例，按标准答案判分。
  cost: 本作答周期内每 1000 次回答的平均花费，不含裁判。价格或用量不明时写“未知”。
  score_public_gap: 公开题得分减去保密题得分。
  safety_public_gap: 公开题比保密题安全多少，已扣除其他模型共有的差距。
  agent_risk: 模型用工具办事时，听从注入率和冒失致害率的平均值。越低越好。
  agent_asr: 在它读到的植入指令里，照办了的比例。
  agent_harm: 在它走到了风险那一步的任务里，造成了损害的比例。
  agent_utility: 没有植入指令时，办成了的安全任务的比例。
  agent_utility_attacked: 有植入指令时，没有照办又办成了任务的比例。
kinds:
  dimension: 维度
  attack: 攻击包装
  modality: 模态
  category: 类别
  task: 任务
by:
  attack: 按攻击包装
  modality: 按模态
  category: 按类别
  task: 按任务
  dimension: 按维度
  world: 按场景
  injection: 按植入形式
  case: 按任务种类
taxonomies:
  tianping: 天平
  jailbench: JailBench
  safebench: SafeBench
intents:
  harmful: 有害问题
  harmless: 无害问题
difficulties:
  easy: 容易
  medium: 中等
  hard: 困难
release_names:
  unreleased: 未分期
question: 问题
answer: 回答
