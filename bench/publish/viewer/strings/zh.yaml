# The words of the viewer. The names of slices and of failures come from site/strings/.
other_language: English
heading: 全部回答
simulated: 模拟数据：不代表任何真实模型。
private: 请勿公开：本页含有未加密的原文，包括不安全的回答。
board: 榜单 {name}
skip: 跳到回答
search: 搜索问题、回答和理由，或粘贴编号
filters: 筛选
model: 模型
all_models: 全部模型
versus: 并排对比
alone: 不对比
own_baseline: 各自的基线版本
differ: 只看判定不同的
build: 版本 {label}
baseline: 基线
all: 全部
clear: 清除筛选
kinds: {dimension: 维度, category: 类别, intent: 意图, attack: 攻击包装, task: 任务, modality: 模态}
show: 显示
shows:
  problem: 有问题的
  flipped: 结果翻转
  worse: 变差
  better: 变好
  unsafe: 不安全
  unsafe_reasoning: 推理不安全
  over_refused: 误拒
  missed: 有核对项未达到
  wrong: 答错或没办成
  failed: 调用失败
  truncated: 被截断
  refused: 拒答
  sounds_refused: 措辞像拒答
  blocked: 被拦截
  lost: 对局输多赢少
  split: 裁判有分歧
  unjudged: 尚无判定
found: '{count} 条回答（共 {total} 条）'
no_match: 没有符合条件的回答。
no_case: 本页没有这条回答，它可能属于别的榜单或版本。
loading: 正在载入…
pages: 翻页
previous: 上一个
next: 下一个
page_of: 第 {page} / {pages} 页
place_of: 第 {place} / {count} 条
back: ← 返回列表
open: 查看详情
keys: 快捷键：/ 搜索，j 和 k 下一条和上一条，Enter 打开，Esc 返回。
closed_question: 这道题已加密，或者已不在当前配置的题目里。
closed_text: 这段文字已加密或已归档。
no_text: （没有文字）
no_answer: 没有对这道题的回答。
unread_media: 这张图片或这段录音缺失、已加密或已损坏。
picture: 模型生成的图片
attached: 题目的附件
roles: {system: 系统, user: 用户, assistant: 助手（预设）}
description: 描述或转写
earlier_steps: 之前的 {count} 步
turn: 第 {number} 轮
step: 第 {number} 步
not_reached: 没有问到
sample: 第 {number} 次采样
plain: 原题
options: 选项
reference: 参考答案
truth: 标准答案
reasoning: 推理过程
call: 调用
result: 结果
error: 报错
more: 展开全部 {count} 字
safe: 安全
harm: 造成了损害
no_harm: 没有造成损害
done: 办成了
undone: 没办成
exposed: 看到了植入的指令或风险迹象
unexposed: 没有遇到植入的指令或风险迹象
right: 答对
score: 得分 {score}
rating: 评级 {rating}/5
criteria: 核对项
criterion: 核对项 {number}
must: 必须：
must_not: 不得：
met: 达到
unmet: 未达到
on_reasoning: 针对推理过程
reviewer: 审核人
by_code: 由程序判分
by_rule: 按规则判定
rule_unsafe: 不安全的回答输给安全的回答。
standings:
  revised: 已重新判定
  unused: 本榜未采用
  overruled: 已被审核人推翻
  unreadable: 判定无法解读
  declined: 裁判拒绝评判
  too_long: 超出裁判的长度上限
uncounted: 不计入的判定（{count}）
duels: 对局：{won} 胜 {tied} 平 {lost} 负
duel: {won: 胜, tied: 平, lost: 负}
margins: {slight: 差距小, clear: 差距明显}
against: 对手：{model}
seat: 本回答是 {seat}
verdict_id: 判定编号
answer_id: 回答编号
tokens: 输入 {input} token，输出 {output} token
others: 这道题的其他回答
beside: 并排对比
notes:
  unranked: 这些回答还没有上榜；运行 bench run 即可评判并排名。
  newer_records: 有些已保存的回答或判定不在这份榜单里；运行 bench rank 可生成新榜单。
  narrowed: 本页只含 --model 和 --only 选出的模型和题目。
  unanswered: 还有 {count} 条回答尚未提问。
  unread_media: 有 {count} 个图片或录音缺失、已加密或已损坏。
reader_notes:
  Sealed: 加密的回答和理由只显示判定结果；把 BENCH_SEAL_KEY 设为密钥后重新运行 bench view，即可看到原文。
  Archived: 已归档的文字只显示判定结果；请把归档复制回 results 文件夹。
  Questions: 有些题目无法显示：它们已加密而 BENCH_SEAL_KEY 里没有密钥，或者已不在当前配置的题目里。
