link.method.key: {en: Key column, ja: キー列}
link.method.row_order: {en: Row order, ja: 行の順序}
link.method.row_index: {en: Row-number column, ja: 行番号の列}
link.method.key_file: {en: Key file, ja: 対応表}
link.method.none: {en: No link, ja: 対応なし}

link.why.key:
  en: The values of “{anon_column}” are found in the original's “{raw_column}”, and the rows that they join resemble each other.
  ja: 加工データの「{anon_column}」の値が元データの「{raw_column}」にあり、対応する行どうしの内容も似ています。
link.why.key_by_name:
  en: Both tables have a column named “{raw_column}”, but the other columns do not confirm that it joins the same people.
  ja: どちらの表にも「{raw_column}」という列があります。ただし、同じ人どうしを結んでいるかは、ほかの列からは確認できませんでした。
link.why.row_index:
  en: The release's “{anon_column}” holds row numbers of the original, and the rows that they point to resemble the published ones.
  ja: 加工データの「{anon_column}」が元データの行番号になっていて、対応する行どうしの内容も似ています。
link.why.row_order:
  en: Both tables have the same number of rows, and rows in the same position resemble each other.
  ja: 2 つの表は行数が同じで、同じ位置にある行どうしの内容が似ています。
link.why.key_file:
  en: You gave the key file {file}.
  ja: 対応表 {file} が指定されています。
link.why.none:
  en: The tables share no key column, and their numbers of rows differ.
  ja: 共通のキー列がなく、行数も異なります。
link.why.none_shuffled:
  en: The tables share no key column, and nothing shows that their rows are in the same order.
  ja: 共通のキー列がなく、行が同じ順序で並んでいることも確認できません。

problem.link_column_needed:
  en: This link needs a column. Choose the one that says which row is which person.
  ja: この方法には列の指定が必要です。どの行が誰かを表す列を選んでください。
problem.link_row_counts_differ:
  en: >-
    Rows cannot be linked by their order: {raw} has {n_raw} {n_raw:?row|rows} and {anon} has {n_anon}. After one
    dropped row, every later one would be taken for the wrong person. Link them by a key column, a row-number column or
    a key file, or choose no link.
  ja: "{raw} は {n_raw} 行、{anon} は {n_anon} 行のため、行の順序では対応づけられません。1 行でも削除されていると、それ以降の行がすべて別人と対応してしまいます。キー列、行番号の列、対応表のいずれかを使うか、「対応なし」を選んでください。"
problem.link_key_repeats:
  en: >-
    “{column}” cannot be the key: {n_rows} rows of {file} share their value with another row (for example {examples}).
    Choose a column that is different for each person, or remove the repeated rows. If each person has many rows, name it
    as the person column instead.
  ja: "「{column}」はキーに使えません。{file} の {n_rows} 行で値が重複しています (例: {examples})。人ごとに異なる列を選ぶか、重複した行を除いてください。1 人に複数の行がある表では、この列を「人を表す列」に指定してください。"
problem.link_no_key_matches:
  en: >-
    No value of “{anon_column}” in {anon} is found in “{raw_column}” of {raw}. If the keys were replaced by pseudonyms, give
    the key file that lists both. Otherwise choose another column, or no link.
  ja: "{anon} の「{anon_column}」の値は、{raw} の「{raw_column}」に 1 つもありません。仮名に置き換えてある場合は、両方を載せた対応表を指定してください。そうでなければ、別の列か「対応なし」を選んでください。"
problem.link_not_an_index:
  en: >-
    “{column}” in {file} does not hold row numbers of the original, which would be whole numbers up to {n_raw}. Choose
    another column or another kind of link.
  ja: "{file} の「{column}」は、元データの行番号 ({n_raw} までの整数) ではありません。別の列か別の方法を選んでください。"
problem.link_key_file_needed:
  en: "This link needs a key file: a table with each person's key in the original beside their key in the release."
  ja: この方法には対応表が必要です。元データでのキーと加工データでのキーを、1 人 1 行で並べた表を指定してください。
problem.link_key_file_unmatched:
  en: >-
    The key file {file} has no column of keys for {table}. It needs a header row and two columns: each person's key in the
    original, and their key in the release.
  ja: 対応表 {file} には、{table} のキーにあたる列がありません。見出し行と、元データでのキー、加工データでのキーの 2 列が必要です。
problem.link_keys_missing:
  en: >-
    {n_rows} of the release's {n_anon} rows {n_rows:?has|have} no value in “{column}”. An attack on such a row cannot be
    marked right or wrong, so the real risk may be higher. Fill in the keys if you can.
  ja: 加工データ {n_anon} 行のうち {n_rows} 行は「{column}」が空欄です。これらの行への攻撃は正誤を判定できないため、実際のリスクはもっと高い可能性があります。できればキーを補ってください。
problem.link_keys_unknown:
  en: >-
    {n_rows} of the release's {n_anon} rows {n_rows:?has|have} a value of “{column}” that the original lacks (for example
    {examples}). Unless these are made-up rows, the original is incomplete and the real risk may be higher.
  ja: "加工データ {n_anon} 行のうち {n_rows} 行は、「{column}」の値が元データにありません (例: {examples})。架空の行でなければ元データに不足があり、実際のリスクはもっと高い可能性があります。"
problem.link_keys_not_in_key_file:
  en: >-
    For {n_rows} of the release's {n_anon} rows, the key file does not lead from “{column}” to a row of the original (for
    example {examples}). Unless these are made-up rows, the key file is incomplete and the real risk may be higher.
  ja: "加工データ {n_anon} 行のうち {n_rows} 行は、対応表を使っても「{column}」から元データの行にたどり着けません (例: {examples})。架空の行でなければ対応表に不足があり、実際のリスクはもっと高い可能性があります。"
problem.link_index_outside:
  en: >-
    In {n_rows} of the release's {n_anon} rows, “{column}” is not the number of a row of the original (for example
    {examples}). Check that the original is the whole table from which the release was made.
  ja: "加工データ {n_anon} 行のうち {n_rows} 行は、「{column}」の値が元データの行番号にありません (例: {examples})。元データが、加工に使った表の全体であることを確認してください。"
problem.link_index_start:
  level: note
  en: "“{column}” counts the original's rows from {first}."
  ja: 「{column}」は元データの行を {first} から数えています。
problem.link_index_start_unsure:
  en: >-
    “{column}” was taken to count the original's rows from {first}, but the data fit counting from 0 and from 1 about
    equally. If that is wrong, the rate is too low. A key column in both tables would settle it.
  ja: 「{column}」は元データの行を {first} から数えているものとしましたが、0 からか 1 からかをデータからは決められませんでした。違っていると割合が低く出ます。両方の表にキー列を入れると確実です。
problem.link_rows_share_person:
  en: >-
    {n_rows} rows of the release are linked to only {n_people} {n_people:?person|people}, so rates count rows and not
    people. If each person has many rows, name the person column.
  ja: 加工データの {n_rows} 行が {n_people} 人に重複して対応しているため、割合は人数ではなく行数に対するものです。1 人に複数の行がある表では、人を表す列を指定してください。
problem.link_rows_dropped:
  level: note
  en: >-
    {n_rows} of the original's {n_raw} rows {n_rows:?is|are} not in the release. The attacker still has them among the
    candidates.
  ja: 元データ {n_raw} 行のうち {n_rows} 行は加工データにありません。これらの行も攻撃者の候補には含まれます。
problem.link_keys_respelled:
  level: note
  en: >-
    {n_rows} {n_rows:?value|values} of “{column}” matched only when leading zeros, case, width and spaces were
    disregarded.
  ja: 「{column}」の {n_rows} 件の値は、先頭の 0、大文字・小文字、全角・半角、空白の違いを無視して対応づけました。
problem.link_key_is_a_fact:
  en: >-
    “{column}” is used as the key and so is kept from the attacker, but it looks like a fact about the person. If it is
    published, anyone who knows it can pick out that person, whatever the rate says.
  ja: 「{column}」はキーとして使うため攻撃者には見せていませんが、本人に関する情報のようです。この列を公開すると、ここでの割合にかかわらず、その値を知る人は本人を特定できます。
problem.link_key_file_positions:
  level: note
  en: "{file} pairs the release's “{anon_column}” with the original's rows, which “{raw_key}” counts from 1."
  ja: "{file} により、加工データの「{anon_column}」を元データの行番号 (「{raw_key}」、1 始まり) に対応づけました。"
problem.link_key_file_read:
  level: note
  en: "In {file}, “{raw_key}” is the original's “{raw_column}”, and “{anon_key}” is the release's “{anon_column}”."
  ja: "{file} の「{raw_key}」を元データの「{raw_column}」に、「{anon_key}」を加工データの「{anon_column}」に対応づけました。"
problem.link_doubtful:
  en: >-
    The rows that this link joins hardly resemble each other. If the release was shuffled or renumbered, the link is
    wrong and no rate can be measured with it. Choose another link, or no link.
  ja: この方法で対応づけた行どうしは、内容がほとんど似ていません。加工データが並べ替えられたり番号を振り直されたりしていると、対応が正しくないため割合を測定できません。別の方法か「対応なし」を選んでください。
