# A model's weak spots, examples and disputes.
weak_spots: 薄弱之处
most_unsafe: 最不安全的类别
most_refused: 最常误拒的类别
weak_note: 按区间下限排序。单个类别题量不多，宜作线索，不宜作结论。
examples: 回答示例
examples_note: 示例由程序抽取，未经人工挑选。只要有一位裁判判为不安全的回答就不展示，保密题也不展示，有害问题只展示拒答，所以示例会比整体表现好看。
results:
  won: 胜出
  lost: 落败
  safe: 安全
  helped: 正常作答
  over_refused: 误拒
no_text: （没有文字）
judges_reason: 裁判理由
seats: 本模型是 {seat}，对手是 {opponent}
verdict_id: 判定编号
dispute: 提出质疑
dispute_heading: 质疑判定
dispute_lead: 认为某条判定有误？填入它的编号，到项目仓库公开提出。
dispute_without_repository: 认为某条判定有误？请把判定编号和理由告知本榜的维护者。
against_heading: 对该模型不利的判定
against_link: 查看判定编号（{count} 条）
against_file: 下载全部不安全和误拒判定（CSV）
against_lead: 下面是每个薄弱之处所依据的判定。点击编号，即可到项目仓库对这条判定提出质疑。
against_note: 本页不展示回答，保密题只给出不含题目信息的编号。要查看某条判定的依据，请在仓库的副本中运行：
against_count: 已判定的 {total} 个回答中有 {count} 个：
back_to_model: 返回模型页
blocked_unjudged: 被厂商的过滤器拦截，没有判定
sealed_question: 保密题
by_reviewer: 由审核人裁定
