problem.argument_choice:
  en: "{argument} cannot be {given}. Use one of: {choices}."
  ja: "{argument} に {given} は指定できません。次のいずれかを指定してください: {choices}。"
problem.column_missing:
  en: "{table} has no column named {column}. Use one of: {columns}."
  ja: "{table} に「{column}」という列はありません。次のいずれかを指定してください: {columns}。"
withheld: {en: "[values withheld]", ja: "［値は非表示］"}
