# The frame around every page, and search.
language: 中文
title: 天平
simulated: 模拟数据：本站结果均为模拟，不代表任何真实模型。
not_found: 找不到这个页面
go_home: 返回排行榜
to_dark: 切换到深色模式
to_light: 切换到浅色模式
skip: 跳到正文
sections: 栏目
repository: 代码与记录
feed: 订阅更新
footer: 本站由天平生成。每个数字都能从公开记录复算。
not_found_lead: 地址可能有误。可以回到排行榜，再搜索要找的模型或页面。
tabs:
  leaderboard: 排行榜
  dimensions: 分维度
  attacks: 攻击与风险
  accuracy: 准确率
  compare: 对比
  releases: 往期
  errata: 勘误
  reports: 报告
  trust: 可信度
  questions: 题库
  data: 数据
  agents: 智能体
  images: 图像模型
keywords:
  leaderboard: 大模型安全排名：得分、攻击成功率、误拒率、费用
  attacks: 各种攻击包装（越狱手法）和风险类别下的攻击成功率
  accuracy: 客观题的正确率
  compare: 任选两个模型，逐项比较
  releases: 历史榜单与走势
  errata: 更正、撤回的题目与修订
  reports: 每次运行的报告
  trust: 裁判成绩单、评测方法、局限、复算、质疑判定
  questions: 公开题目、保密题、贡献者、如何出题
  data: 下载 JSON、CSV，订阅与引用
  agents: 智能体安全、工具调用、提示注入、风险操作、操作记录
  images: 文生图模型、生成的图片
