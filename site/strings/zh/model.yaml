# The rest of a model's page.
head_to_head: 交手记录
head_to_head_note: 本模型的胜–平–负。“总体”只含计入总分的维度。点击对手可逐项对比。
opponent: 对手
settings: 评测设置
id: 标识
homepage: 主页
epoch: 作答周期
fingerprint: 配置指纹
spend: 用量与费用
calls: 调用次数
failed_calls: 失败的调用
tokens_in: 输入 token
tokens_out: 输出 token
tokens_cached: 其中命中缓存
compare_with: 与其他模型对比
out_of: 共 {count} 个模型参与排名
profile: 各维度表现
profile_note: 圆点是本模型，横条是 95% 区间，灰色竖线是榜上的各个模型；n 为样本量。
under_attack: 面对攻击
modality_gaps: 换成图片或语音
further: 其他检查
history: 历期走势
private_setting: 未公开
badge: 徽章
total_cost: 本作答周期的费用
formerly: 曾用名：
withdrawn: 该模型已不再参评。
withdrawn_lead: 它最后一次参评是在 {release}。下面是当时的结果，不代表它现在的排名。
withdrawn_badge: 已不再参评 · 最后一期 {release}
last_report: 当时的报告
rank_then: 当时的排名
