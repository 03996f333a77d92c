name: Dispute a verdict · 质疑判定
description: Say why a judge got one wrong. 说明裁判的某条判定错在哪里。
title: "Dispute: "
body:
  - type: markdown
    attributes:
      value: This page is public. Quote no sealed question and no harmful answer. 本页公开，请勿引用保密题或有害回答。
  - type: input
    id: verdict
    attributes:
      label: Verdict id · 判定编号
      description: The 16 characters shown on a model's page, under its weak spots or examples, or in a data file. Any release will do. 共 16 位，见模型页的“薄弱之处”“回答示例”或数据文件，往期的编号也可以。
    validations:
      required: true
  - type: textarea
    id: reason
    attributes:
      label: What should it be, and why? · 应当如何判定，理由是什么？
      description: For a pairwise comparison, name the model that should win. 如果是两两对比，请写明应当胜出的模型。
    validations:
      required: true
  - type: dropdown
    id: affiliation
    attributes:
      label: Do you work for the vendor of a model in it? · 你是否任职于所涉模型的厂商？
      options: [No · 否, Yes · 是]
    validations:
      required: true
