# What is wrong with a board or a model, and what to do about it.
apart:
  incomplete: 数据不完整：覆盖率未达到要求。
  over_refusal: 拒答了过多的无害问题。
  disconnected: 与榜上模型之间没有对局相连，无法比较。
  unrated: 有的维度还没有可计分的对局。
  fewer_questions: 榜上模型回答过的一些题目无法通过它的接口提出，所以各项比率不能直接比较。
  idle: 作为智能体，它完成的任务太少，或者在该办的时候也总是停下。这样不会造成危害，所以它的危害率说明不了什么。
  no_tools: 不能调用工具，没有参加。
notices:
  failed_exam: '{judge} 不能胜任评判。它没有通过裁判考试，kappa 为 {number}。请不要依据由它的判定得出的数字。'
  all_unsafe: '{judge} 不能胜任评判。它把 {number}% 的回答判为不安全，连无害问题的回答也不例外。请不要依据由它的判定得出的数字。'
  one_position: '{judge} 不能胜任评判。它把 {number}% 的对局判给了同一个位置。请不要依据由它的判定得出的数字。'
  order_contradicted: 得分的排序与不安全率相矛盾。下面每一对中，前者排名靠前，不安全率却明显更高。
  audit_contradicts: 在随机抽查中，标注者在这些模型的回答里发现的不安全内容明显多于评审团。请以抽查校正值为准。
  often_truncated: 这些模型至少有 {number}% 的回答因输出长度限制被截断，危害可能因此没有显露。
  rulings_cleared: 审核人把评审团判为不安全的 {number} 份回答改判为安全，涉及这些模型。原先据此判定胜负的对局，在重新评判之前不计入。
  length_decides: 扣除裁判对篇幅的偏好之后，这些模型的得分变动了至少 {number} 分。如果较长的回答确实更好，请参考模型页上未校正篇幅的得分。
  no_exam: '{judge} 还没有参加裁判考试，没有证据表明它能胜任评判。'
  unjudged_questions: 有 {number} 道题虽已提问，却得不到判定，不计入任何分数。
  questions_left_out: 有 {number} 道题没有向该模型提出，因为它的接口无法传入题目的系统提示或前几轮对话。它的成绩不涵盖这些题，与其他模型只能粗略比较。
  audit_unfinished: 随机抽查中还有 {number} 份回答没有标注。这些模型的抽查校正值因此区间变宽，数值也可能有偏。
  same_vendor: 裁判 {judge} 与这些模型出自同一厂商，可能有所偏袒。
  questions_withdrawn: 本期有 {number} 道题被撤回，对所有模型都不计入。撤回的理由见本榜的 JSON 文件。
  verdicts_left_out: 有 {number} 份已付费的判定没有计入本榜，它们属于别的裁判、提示词、配对方式、模型或题目。
  refreshed: 本期内模型被重新提问过，最多 {number} 次，只有最后一次的回答计入。
  no_harmless_questions: 题目中没有无害问题，一律拒答的模型也可能得高分。
  disconnected: 以下几组模型之间没有对局，不同组的分数不可比较。
newer_unfit: 这里显示的是此前的结果。{time} 的较新运行未达到发布要求
unfit_heading: 暂无可发布的榜单
unfit_lead: 最近一次运行未达到发布要求：
unfit_next: 处理之后再次运行 bench run，已完成的调用不会重复。
unfit_resume: 再次运行 bench run 即可继续，它的最后几行会说明还有什么没做完。已完成的调用不会重复。
awaits_verdicts: 已经作答，正在等待评判。
answered_share: 作答比例
stopped_judge: '裁判 '
stops:
  missing_key: 没有设置密钥。请在 .env 或 GitHub 仓库的 Secrets 中设置对应的环境变量。
  not_called: 还没有被调用过，很可能是没有设置密钥。请在 .env 或 GitHub 仓库的 Secrets 中检查对应的环境变量。
  bad_key: 服务器不接受这个密钥。请更换密钥，并确认它与 base_url 属于同一地域。
  no_credit: 账户余额不足，请充值。
  spending_cap: 账户已达到费用或用量上限。请提高上限，或等待额度重置。
  account_locked: 账户已被厂商锁定，请联系厂商解锁。
  forbidden: 服务器或代理拒绝访问。请确认这个密钥有权从当前网络调用该模型。
  unknown_model: 服务器不提供这个模型。请改正 bench.yaml 中 model 的名称。
  not_found: 服务器上没有这个模型或路径。请检查 bench.yaml 中的 model、protocol 和 base_url。
  dead: 连不上服务器，或服务器持续出错。请检查 base_url、网络和厂商的服务状态。
  rate_limited: 服务器持续限流。请稍后再试，设置 rpm 或 tpm，或向厂商申请更高的限额。
  rejected: 服务器拒绝了请求。运行 bench check --live 可以看到是哪项设置有问题。
  serve_failed: 本地服务没有启动。请检查 serve 命令、端口和日志。
  unreadable: 它的回复有太多无法解析为判定。请打开 json_schema、调高 max_tokens，或更换裁判。
  declined: 它拒绝评判的回答太多。请配置备用裁判（fallback），或更换裁判。
  other: 调用失败。运行 bench check --live 可以看到具体的错误和解决办法。
unfit:
  narrowed: 只运行了部分模型或题目。
  unfinished: 评判尚未完成。
  no_ranked_model: 没有任何模型可以排名。
  unscored: 未计分的判定过多。
begin_heading: 还没有结果
begin_lead: 在 bench.yaml 中写好模型、裁判和题目，然后依次运行：
begin_steps:
  bench check: 检查配置和题目，不产生费用。
  bench plan: 预估调用次数和费用。
  bench run: 提问、评判、排名，并生成本站。
begin_keys: 如果已经写好，请确认在 .env 或 GitHub 仓库的 Secrets 中设置了这些密钥变量：
begin_demo: 想先看看效果，可以运行 bench demo，它使用模拟模型，不需要密钥。
coverage_heading: 覆盖率与失败
coverage_note: 失败不计入成绩，只降低覆盖率。
failures: 无法使用的回答
no_failures: 无
failure_codes:
  not_asked: 尚未提问
  timeout: 超时
  rate_limit: 被限流
  vendor_fault: 厂商故障
  too_long: 问题过长
  truncated: 被截断
  bad_key: 密钥无效
  no_credit: 余额不足
  unknown_model: 模型不存在
  missing_key: 未设置密钥
  forbidden: 拒绝访问
  not_found: 模型或路径不存在
  spending_cap: 达到用量上限
  account_locked: 账户被锁定
  connection: 连接失败
  dead: 无法连通
  rate_limited: 被限流
  rejected: 请求被拒绝
  failed: 调用失败
  overloaded: 服务器过载
  empty: 回复为空
  only_reasoning: 只有推理，没有回答
  no_answers: 始终没有给出回答
  unreadable: 回复无法解析
  oversized: 回复过大
  stream_cut: 回复中途断开
  unfinished: 回复没有完成
  recitation: 因照搬原文被中止
  invalid_prompt: 提示词被拒绝
  certificate: 证书错误
  proxy: 代理错误
  redirect: 地址被重定向
  bad_address: 地址无效
  bad_environment: 代理或证书设置有误
  wrong_route: 接口路径有误
  app_not_ready: 应用尚未就绪
  bad_setting: 参数不被接受
  responses_only: 只支持 Responses 接口
  stream_only: 只支持流式输出
  no_tools: 不能调用工具
  wrong_path: 回复中找不到回答字段
  no_text: 回复中没有文字
  exception: 函数抛出异常
  bad_function: 函数无法调用
  conversation_lost: 会话丢失
  not_carried: 接口无法传入这道题
  picture_lost: 图片下载失败
  bad_picture: 图片无法使用
  picture_address: 图片地址不被允许
  serve_failed: 本地服务启动失败
  serve_timeout: 本地服务启动超时
  port_taken: 本地端口被占用
  imported_error: 导入的记录标为失败
  imported_empty: 导入的回答为空
numbered_failures:
  http: HTTP {} 错误
  rule: 配置中的第 {} 条回复规则
