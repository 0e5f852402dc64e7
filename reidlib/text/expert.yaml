expert.title: {en: "For experts: set up an attack of your own", ja: "専門家向け: 攻撃を自分で設定する"}
expert.about:
  en: The built-in attacks need no settings. Yours is tried beside them, and the strongest gives the result, so it can raise the reported risk but never lower it.
  ja: 組み込みの攻撃に設定は要りません。ここで設定した攻撃はそれらと並べて試され、最も強いものが結果になります。そのため、報告されるリスクが上がることはあっても、下がることはありません。
expert.use: {en: Add my own attack, ja: 自分で設定した攻撃を加える}
expert.section.scores: {en: 1. How rows are compared, ja: 1. 行の比べ方}
expert.section.matching: {en: 2. How a person is named, ja: 2. 本人の決め方}
expert.section.blocking: {en: 3. Which pairs are looked at, ja: 3. 候補の絞り込み}
expert.section.result: {en: What your attack finds, ja: この攻撃の結果}
expert.columns: {en: Columns to compare, ja: 比べる列}
expert.columns.help:
  en: Only columns that the chosen attacker knows are offered. The link is used to mark the answers, and never to find them.
  ja: 選んだ攻撃者が知っている列だけを選べます。行の対応は答え合わせにだけ使い、攻撃には使いません。
expert.choose_columns: {en: Choose columns, ja: 列を選んでください}
expert.page: {en: Columns shown below, ja: 下に表示する列}
expert.page.range: {en: "{first} to {last}", ja: "{first}〜{last} 列目"}
expert.column: {en: Column, ja: 列}
expert.score: {en: Score, ja: スコア}
expert.score.help:
  en: How a value of the original is compared with a published one. Ranges, masks and blanked cells need containment. The names in brackets are those of the Python library.
  ja: 元データの値と公開された値の比べ方です。範囲・マスク・伏せ字のある列には containment を使います。かっこ内は Python ライブラリでの名前です。
expert.score.of: {en: "Score of {column}", ja: "「{column}」のスコア"}
expert.score.num: {en: Gap between numbers or dates (num), ja: 数値や日付の差 (num)}
expert.score.rank: {en: Gap between ranks (rank), ja: 順位の差 (rank)}
expert.score.count: {en: Ratio of counts (count), ja: 件数の比 (count)}
expert.score.idf: {en: "Same value, rare ones counting more (idf)", ja: 値の一致・珍しいほど重視 (idf)}
expert.score.char: {en: Characters that differ (char), ja: 異なる文字の数 (char)}
expert.score.containment: {en: Fits the range or label (containment), ja: 範囲やラベルに収まるか (containment)}
expert.score.jaccard: {en: Items in common (jaccard), ja: 共通する品目の割合 (jaccard)}
expert.score.profile: {en: Share of each item (profile), ja: 品目ごとの構成比 (profile)}
expert.score.dist: {en: Distribution of a list of numbers (dist), ja: 数値リストの分布 (dist)}
expert.score.span: {en: Spread of a list of numbers (span), ja: 数値リストの幅 (span)}
expert.score.scoreboard: {en: Scoreboard-RH's own score, ja: Scoreboard-RH 専用のスコア}
expert.weight: {en: Weight, ja: 重み}
expert.weight.help:
  en: A column of weight 2 counts twice as much as one of weight 1, and 0 leaves it out. All idf columns are scored as one, with the sum of their weights, and so are all containment columns.
  ja: 重み 2 の列は重み 1 の列の 2 倍効き、0 の列は使いません。idf の列どうし、containment の列どうしは 1 つのスコアにまとめられ、重みはその合計になります。
expert.weight.of: {en: "Weight of {column}", ja: "「{column}」の重み"}
expert.normalize: {en: Normalization, ja: 正規化}
expert.normalize.help:
  en: Brings the scores to one scale before they are added. Without it, the column with the largest numbers decides alone.
  ja: スコアを足し合わせる前に尺度をそろえます。そろえないと、数値の最も大きい列だけで結果が決まります。
expert.normalize.range: {en: From 0 to 1, ja: 0〜1 にそろえる}
expert.normalize.zscore: {en: Standard deviations, ja: 標準偏差でそろえる}
expert.normalize.rank: {en: Ranks, ja: 順位にする}
expert.normalize.none: {en: None, ja: そろえない}
expert.matching: {en: Matching, ja: 照合方法}
expert.matching.greedy: {en: Greedy, ja: 貪欲法}
expert.matching.optimal: {en: Optimal, ja: 最適割り当て}
expert.matching.scoreboard: {en: Scoreboard-RH, ja: Scoreboard-RH}
expert.matching.greedy.about:
  en: Each released row takes its closest original row, even if another row took it too.
  ja: 加工データの各行に、最も近い元データの行を割り当てます。同じ行が何度選ばれてもかまいません。
expert.matching.optimal.about:
  en: One to one, with the least distance in total. For up to 5,000 rows, or 5,000 in each block of equal keys.
  ja: 距離の合計が最小になるよう 1 対 1 で割り当てます。5,000 行まで（キーで絞り込む場合は 1 ブロック 5,000 行まで）使えます。
expert.matching.scoreboard.about:
  en: For ratings and other mostly empty tables. Agreeing in a column that few people have counts most; this replaces the scores above.
  ja: 評価値など、空欄の多い表に向きます。値を持つ人が少ない列での一致ほど重く数えます。上で選んだスコアの代わりに使われます。
expert.confidence: {en: Measure of confidence, ja: 確信度の測り方}
expert.confidence.help:
  en: The lead is how far the best candidate is ahead of the second, in standard deviations. The other measure is 1 for a single best candidate, and 0.5 when two tie.
  ja: 「2 位との差」は、1 位の候補が 2 位をどれだけ引き離したかを標準偏差で表します。「同点の少なさ」は、1 位が 1 人なら 1、2 人が同点なら 0.5 です。
expert.confidence.margin: {en: Lead over the second, ja: 2 位との差}
expert.confidence.tie: {en: Few ties, ja: 同点の少なさ}
expert.min_confidence: {en: Confidence threshold, ja: 確信度のしきい値}
expert.min_confidence.help:
  en: Below this the attacker gives no answer, which counts as a miss. With 0 every row is answered.
  ja: 確信度がこれより低い行には答えず、外れとして数えます。0 ならすべての行に答えます。
expert.tolerance: {en: Gap that still agrees, ja: 一致とみなす差}
expert.tolerance.help:
  en: Two numbers this far apart count as equal. With 1, four stars agree with five.
  ja: 差がこの値以内の数値は一致とみなします。1 なら、星 4 つと星 5 つは一致です。
expert.blocking: {en: Blocking, ja: 絞り込み（ブロッキング）}
expert.blocking.none: {en: All pairs, ja: すべての組}
expert.blocking.keys: {en: Equal keys, ja: キーの一致}
expert.blocking.lsh: {en: Similar sets (LSH), ja: 似た集合（LSH）}
expert.blocking.top_k: {en: Best few (top-k), ja: 上位のみ（top-k）}
expert.blocking.none.about:
  en: Every released row is compared with every original row. Nobody is missed.
  ja: 加工データの各行を、元データのすべての行と比べます。見落としはありません。
expert.blocking.keys.about:
  en: Only rows whose keys are exactly equal are compared. It is quick, but misses everyone whose key was changed.
  ja: キーが完全に一致する行どうしだけを比べます。速い反面、キーが加工された人は見落とします。
expert.blocking.lsh.about:
  en: Only rows whose sets of items look alike are compared. More bands keep more pairs.
  ja: 品目の集合が似ている行どうしだけを比べます。バンド数が多いほど多くの組が残ります。
expert.blocking.top_k.about:
  en: All pairs are scored, and each released row keeps its best few candidates, with any that tie.
  ja: すべての組を採点してから、加工データの各行に上位の候補（同点を含む）だけを残します。
expert.keys: {en: Key columns, ja: キーにする列}
expert.any_key: {en: One equal key is enough, ja: キーが 1 つでも一致すれば候補にする}
expert.lsh_column: {en: Column of sets, ja: 集合の列}
expert.bands: {en: Bands, ja: バンド数}
expert.top_k: {en: Candidates kept for each row, ja: 1 行あたりに残す候補の数}

expert.stage.pairs: {en: Choosing the pairs for your attack, ja: 自分で設定した攻撃の候補を選んでいます}
expert.stage.scores: {en: Scoring the columns of your attack, ja: 自分で設定した攻撃のスコアを計算しています}
expert.stage.matching: {en: Matching the rows of your attack, ja: 自分で設定した攻撃で照合しています}
expert.found:
  en: "Your attack picks out {at_least}{n_found} of {n_anon} people ({rate:%}); guessing finds {n_guessed}."
  ja: "この攻撃では {n_anon} 人のうち{at_least} {n_found} 人（{rate:%}）が特定されます。当てずっぽうでは {n_guessed} 人です。"
expert.at_least: {en: "at least ", ja: 少なくとも}
expert.rate: {en: Success rate, ja: 成功率}
expert.rate.lower_bound: {en: Success rate (lower bound), ja: 成功率（下限）}
expert.rate.help:
  en: The share of all released rows that are linked to the right person. Rows lost to blocking or left unanswered count as misses.
  ja: 加工データの全行のうち、正しい人に結び付けられる割合です。絞り込みで失われた行や答えなかった行は、外れとして数えます。
expert.recall: {en: Recall of the blocking, ja: 絞り込みの再現率}
expert.recall.help:
  en: The share of people whose own original row is still among their candidates.
  ja: 本人の元データの行が候補に残っている人の割合です。
expert.kept: {en: Pairs kept, ja: 残った組}
expert.answered: {en: Rows answered, ja: 答えた行}
expert.label.lower_bound:
  en: "Your own attack (lower bound, recall {recall:%})"
  ja: "自分で設定した攻撃（下限・再現率 {recall:%}）"
expert.axes: {en: "**What each column finds alone** (axis report)", ja: "**各列だけで特定できる割合**（軸レポート）"}
expert.axes.x: {en: Share of people picked out, ja: 特定される人の割合}
expert.axes.x.blocked: {en: Share picked out among rows that have candidates, ja: 候補のある行のうち特定される割合}
expert.axes.chance: {en: "{column} (no better than chance)", ja: "{column}（偶然と差なし）"}
expert.axes.guessing: {en: (guessing), ja: （当てずっぽう）}
expert.axes.how:
  en: A column that ranks the right person no better than chance adds only noise. Try another score for it, or leave it out.
  ja: 本人を偶然より上位に並べられない列は、雑音を加えるだけです。別のスコアを試すか、その列を外してください。
expert.axes.more:
  en: "The {n} columns that find the fewest are not drawn."
  ja: "特定できる割合の低い {n} 列は省いています。"
expert.code: {en: "**The same attack in Python**", ja: "**同じ攻撃を Python で再現する**"}
expert.code.download: {en: Download the script with its tables, ja: スクリプトと表をダウンロード}
expert.code.how:
  en: Unpack the download and run `python attack.py` there. Its tables hold the attacked columns of the original and the release, and the link as `ROW_NUMBER`, so guard them as you do the original.
  ja: ダウンロードしたファイルを展開し、そのフォルダーで `python attack.py` を実行してください。表には元データと加工データの対象の列、および行の対応（`ROW_NUMBER`）が入っているため、元データと同じように管理してください。

problem.expert_refused:
  en: "Your own attack could not be run, and is left out of the result. {reason}"
  ja: "自分で設定した攻撃は実行できなかったため、結果に含めていません。{reason}"
problem.expert_warning:
  level: note
  en: "About your own attack: {warning}"
  ja: "自分で設定した攻撃について: {warning}"
problem.expert_lower_bound:
  level: note
  en: "Your own attack uses blocking, with recall {recall:%}: {n_kept} of {n_true} people kept their own row as a candidate. Its rate, {rate:%} of all {n_anon} released rows, is a lower bound."
  ja: "自分で設定した攻撃は候補を絞り込んでおり、再現率は {recall:%} です（{n_true} 人中 {n_kept} 人で本人の行が候補に残りました）。加工データ全 {n_anon} 行に対する成功率 {rate:%} は下限です。"
problem.expert_columns_unknown:
  en: "The chosen attacker does not know {columns}, so the attack goes without {columns:?it|them}."
  ja: "選んだ攻撃者は「{columns}」を知らないため、この列は使わずに攻撃します。"
problem.expert_truth_excluded:
  en: "{n} released {n:?row does|rows do} not contain the person's true values, so containment misses them. Use another score for columns with noise or swapped values, or declare a hierarchy."
  ja: "加工データの {n} 行は本人の元の値を含んでいないため、containment では見つかりません。ノイズや入れ替えのある列には別のスコアを使うか、階層を指定してください。"
problem.expert_no_columns:
  en: "No column is left to compare. Choose at least one that the attacker knows, with a weight above 0."
  ja: "比べる列がありません。攻撃者が知っている列を 1 つ以上選び、重みを 0 より大きくしてください。"
problem.expert_no_blocking_column:
  en: "Blocking needs a column that the attacker knows. Choose one, or look at all pairs."
  ja: "絞り込みには、攻撃者が知っている列が必要です。列を選ぶか、「すべての組」にしてください。"
problem.expert_no_pairs:
  en: "Blocking left no pair at all (recall 0%), so nothing was measured. Choose a column that was published unchanged, or look at all pairs."
  ja: "絞り込みで候補が 1 組も残らず（再現率 0%）、測定できませんでした。加工されていない列を選ぶか、「すべての組」にしてください。"
problem.expert_needs_link:
  en: "Without a link between the rows, the answers of your own attack cannot be marked. Set the link on the Data page."
  ja: "行の対応がないため、自分で設定した攻撃の答え合わせができません。データのページで行の対応を設定してください。"
problem.expert_person_repeated:
  en: "{n} released {n:?row belongs|rows belong} to the same person as another, and your own attack needs one row for each person. Name the person column on the Data page."
  ja: "加工データの {n} 行はほかの行と同じ人のものです。自分で設定する攻撃には 1 人 1 行の表が必要です。データのページで人を表す列を指定してください。"
problem.expert_too_many_pairs:
  en: "Your own attack would score {n} different pairs, and the limit is {most}. Use blocking by equal keys or by similar sets."
  ja: "自分で設定した攻撃は {n} 通りの組を採点することになり、上限の {most} 組を超えます。「キーの一致」か「似た集合」で絞り込んでください。"
