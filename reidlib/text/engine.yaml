problem.scores_empty:
  en: "There is no pair of rows to work on. Check that both tables have rows, and that blocking has left some candidates."
  ja: "対象となる行の組がありません。両方の表に行があること、絞り込みの後に候補が残っていることを確認してください。"
problem.scores_missing:
  en: "Some scores are missing, so the candidates cannot be ranked. Fill in the missing cells, or use a score that allows them, such as score_scoreboard or score_containment."
  ja: "欠損しているスコアがあるため、候補に順位を付けられません。欠損値を補うか、欠損を扱えるスコア（score_scoreboard、score_containment など）を使ってください。"
problem.tie_tolerance:
  en: "tolerance cannot be {given}. Give a finite number of at least 0; 0 compares scores exactly."
  ja: "tolerance に {given} は指定できません。0 以上の有限の数を指定してください。0 ではスコアを厳密に比較します。"
