problem.logs_not_a_table:
  en: "{argument} must be a pandas DataFrame, not {given}."
  ja: "{argument} には {given} ではなく pandas の DataFrame を指定してください。"
problem.logs_name_repeated:
  en: "In {argument}, these column names come more than once: {columns}. Use each name once."
  ja: "{argument} で次の列名が重複しています: {columns}。それぞれ 1 回だけ使ってください。"
problem.logs_not_a_count:
  en: "{argument} must be a whole number of at least 1, not {given}."
  ja: "{argument} には {given} ではなく 1 以上の整数を指定してください。"
problem.logs_not_positive:
  en: "{argument} must be a number above 0, not {given}."
  ja: "{argument} には {given} ではなく 0 より大きい数を指定してください。"
problem.logs_nothing_given:
  en: "{argument} is empty. Give at least one."
  ja: "{argument} が空です。1 つ以上指定してください。"
problem.logs_empty_separator:
  en: collapse must be a text of at least one character, such as ":".
  ja: collapse には ":" など 1 文字以上の文字列を指定してください。
problem.logs_dynamic_not_numeric:
  en: "DYNAMIC_NUM names columns that do not hold numbers: {columns}. Convert them, or list them under DYNAMIC_CHAR."
  ja: "DYNAMIC_NUM に数値でない列があります: {columns}。数値に変換するか、DYNAMIC_CHAR に指定してください。"
problem.logs_id_missing:
  en: "{n} {n:?row has|rows have} no value in {column} and {n:?is|are} counted as one person. Fill in or drop those rows."
  ja: "「{column}」が空の行が {n} 行あり、まとめて 1 人として数えています。値を補うか、その行を除いてください。"
problem.logs_static_varies:
  en: >-
    {column} is declared static, but {n} {n:?person has|people have} more than one value in it.
    Declare it dynamic, or make it the same in all rows of a person.
  ja: 「{column}」は STATIC に指定されていますが、{n} 人で値が行ごとに異なります。DYNAMIC に指定するか、同じ人の値をそろえてください。
problem.logs_separator_in_values:
  en: Values of {column} contain "{separator}", so the joined list will split in the wrong places. Choose another collapse.
  ja: 「{column}」の値に「{separator}」が含まれるため、連結した値を正しく分割できません。collapse に別の文字を指定してください。
