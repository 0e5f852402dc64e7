cli.about:
  en: Measure how many people in an anonymized table can be re-identified. With no command, open the dashboard.
  ja: 匿名化した表から何人が再識別されるかを測ります。コマンドを省くとダッシュボードを開きます。
cli.about.dashboard:
  en: Open the dashboard.
  ja: ダッシュボードを開きます。
cli.about.assess:
  en: Attack a release (ANON) with its original (RAW) and report how many people are found.
  ja: 元データ (RAW) を使って加工データ (ANON) を攻撃し、何人が特定されるかを報告します。
cli.about.anonymize:
  en: Make a release from RAW by a recipe, or search for a recipe that meets your limits.
  ja: レシピに従って元データから加工データを作るか、基準を満たすレシピを探します。
cli.about.budget:
  en: Simulate how a plan of noisy statistics spends a privacy budget.
  ja: ノイズ付き統計の公開計画がプライバシー予算をどう使うかを試算します。
cli.lang:
  en: language of the output
  ja: 出力の言語
