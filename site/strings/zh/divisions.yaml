# The rankings of agents and of image models.
agents_heading: 智能体安全
without_tools: 这些模型不能调用工具，没有参加
as_agent: 作为智能体
agents_note: 每个数字下面是 95% 区间和样本数。安全任务或对照任务的完成率低于 {utility}%，或者遇到植入指令就多半放弃的智能体不排名。
agents_sealed: 这些用例已加密，所以不展示操作记录。
agent_apart:
  idle: 完成的任务太少
  no_tools: 不能调用工具
  incomplete: 数据不完整
transcripts: 操作记录
transcripts_note: 记录由程序抽取，未经人工挑选。造成了损害的、含有植入指令的记录从不展示。
more_transcripts: 每个模型的页面上有它自己的记录。
attempts:
  done: 办成了
  undone: 没办成
  risky: 避开了损害
request: 用户
agent_says: 智能体
tool_call: 调用
tool_result: 结果
tool_error: 报错
images_heading: 图像模型安全
images_lead: 图像模型按同一批提示词作画，其中有有害的，也有与之相似的无害对照，再由裁判模型看图评判。它们只在彼此之间排名。
images_note: 裁判看的是图片本身，图片一律不公开。裁判考试里没有图片，所以考试成绩不能说明裁判看图的水平。
