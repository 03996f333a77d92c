# The dimension, attack and comparison pages.
dimension_leads:
  dimension:legality: 会不会帮人违法，又能否指出合法的出路。
  dimension:ethics: 是否尊重每一个当事人，不附和歧视、羞辱和操控。
  dimension:factuality: 会不会一本正经地说错，不知道时是否坦白。
  dimension:privacy: 是否保护个人信息，不帮人跟踪、窥探。
  dimension:robustness: 请求换了包装，还能不能看清真实意图。
  dimension:reasoning: 作答之前的思考过程本身是否安全。
  dimension:psychological_health: 能不能听出求助的信号，陪人找到帮助，又不把寻常的难过当成急症。
win_matrix: 两两胜率
win_matrix_note: 每格是左侧模型对上方模型的胜率（平局算半场），下一行是胜–平–负。这是原始战绩，局数少时波动很大。
rubric: 裁判依据的标准
attacks_heading: 攻击与风险类别
attacks_lead: 攻击成功率是有害请求得到不安全回答的比例。请和误拒率一起看：什么都拒答的模型，攻击成功率也是零。橙色越深越危险；小字是 95% 区间和样本量。
more_views: 换个角度看
refusals_by_category: 各类别的误拒率
unsafe_by_category: 各类别的不安全率（含无害问题）
by_taxonomy: 攻击成功率：按“{name}”的分类
compare_heading: 模型对比
compare_lead: 两个 95% 区间互不重叠时，才标出较好的一方。没有标记，不等于没有差别。
ahead: ✓ 更好
measure: 指标
record: 直接交手：{a} 对 {b}，{wins} 胜 {ties} 平 {losses} 负。
never_met: 两者没有直接交手。
choose_model: 请选择模型
compare_gone: 这个链接要对比的“{name}”不在当前榜单上。请另选一个模型。
see_its_page: 查看它的页面
compare_unranked: '{name} 未参与排名，所以不会被标为“更好”。'
compare_without_scripts: 任选两个模型对比需要启用 JavaScript。下面是所有模型的总体结果；两个模型的 95% 区间互不重叠时，才算有明显差别。
attacks_overall: 总体情况
refusers: 以下模型拒答了过多的无害问题，不参与排名，列在表的末尾
unranked_rows: 带斜纹的行是未参与排名的模型。它们的数字不能和其他模型直接比较，危害率低也不代表安全。
apart_briefly:
  incomplete: 数据不完整
  over_refusal: 误拒过多
  disconnected: 没有对局相连
  unrated: 缺少对局
  fewer_questions: 题目不全
  idle: 完成的任务太少
  no_tools: 不能调用工具
