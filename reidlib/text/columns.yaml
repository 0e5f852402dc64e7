role.identifier: {en: Direct identifier, ja: 直接識別子}
role.quasi: {en: Quasi-identifier, ja: 準識別子}
role.behavior: {en: Behaviour, ja: 行動・履歴}
role.sensitive: {en: Sensitive, ja: 機微情報}
role.ignored: {en: Ignored, ja: 指定なし}

kind.number: {en: Number, ja: 数値}
kind.date: {en: Date, ja: 日付}
kind.category: {en: Category, ja: カテゴリ}
kind.text: {en: Text, ja: 文字列}
kind.set: {en: Set of items, ja: 項目の集合}
kind.generalized: {en: Generalized, ja: 一般化した値}

problem.identifiers_published:
  en: >-
    The release still holds original values of the direct {columns:?identifier|identifiers} {columns}. Anyone can read
    off who those people are, with no attack at all. Remove {columns:?this column|these columns} before publishing.
  ja: 加工データに、直接識別子 ({columns}) の元の値が残っています。攻撃するまでもなく誰の行かが分かります。公開する前に削除してください。
problem.identifiers_replaced:
  level: note
  en: >-
    The direct {columns:?identifier|identifiers} {columns} {columns:?is|are} published with other values. Whoever has the
    list or the rule that made them can undo that; the attacks here have neither.
  ja: 直接識別子 ({columns}) は別の値に置き換えて公開されています。置き換えの対応表や規則を持つ人は元に戻せますが、ここでの攻撃はそれを使いません。
problem.columns_undeclared:
  en: >-
    {columns} {columns:?is|are} published unchanged and declared as nothing. Such columns are what usually gives people
    away, and attacker M does not use them. Give {columns:?it|them} a role, or go by attacker S.
  ja: "次の列は加工されずに公開されますが、役割が指定されていません: {columns}。特定の手がかりになるのは、多くの場合こうした列です。役割がないと攻撃者 M は使わないため、役割を指定するか、攻撃者 S の結果を見てください。"
problem.columns_unpaired:
  en: >-
    The release's {columns} {columns:?is|are} paired with no column of the original, so no attack uses
    {columns:?it|them} and the real risk may be higher. Pair {columns:?it|each} with the column that it was made from.
  ja: "加工データの次の列は、元データのどの列とも対応していません: {columns}。攻撃に使われないため、実際のリスクはもっと高い可能性があります。もとになった列と対応づけてください。"
problem.cells_unreadable:
  en: >-
    {column} is declared as "{kind}", but {n_cells} of its {n_rows} cells in {file} cannot be read that way (for example
    {examples}), which can lower the rate. If they are bands or groups, declare it as "Generalized"; otherwise correct the
    kind or the cells.
  ja: "「{column}」の種類は「{kind}」ですが、{file} の {n_rows} 件のうち {n_cells} 件はそのように読めません (例: {examples})。このままでは割合が低く出ることがあります。範囲やグループを表す値なら「一般化した値」を選び、そうでなければ種類か値を直してください。"
problem.set_without_separator:
  en: >-
    {column} is declared as a set, but no cell of the original contains the separator "{separator}", so each cell counts
    as one item. Choose the separator that the cells use.
  ja: 「{column}」の種類は「項目の集合」ですが、区切り文字「{separator}」を含む値が元データにないため、どの値も 1 項目として扱われます。実際に使われている区切り文字を選んでください。
