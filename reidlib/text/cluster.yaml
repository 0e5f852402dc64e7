problem.cluster_not_installed:
  en: 'Running on a cluster needs Dask. Install it with: pip install "dask[distributed]"'
  ja: 'クラスターでの実行には Dask が必要です。pip install "dask[distributed]" で導入してください。'
problem.cluster_unreachable:
  en: "No Dask scheduler answers at {address}. Check the address, and that the scheduler is running."
  ja: "{address} の Dask スケジューラーに接続できません。アドレスと、スケジューラーが動いているかを確かめてください。"
problem.cluster_without_workers:
  en: "The Dask scheduler at {address} has no worker. Start at least one, and try again."
  ja: "{address} の Dask スケジューラーにワーカーがありません。1 つ以上起動してから、もう一度お試しください。"
problem.cluster_version:
  en: "Some workers of {address} do not have reidlib {version}. Install that version on every worker."
  ja: "{address} の一部のワーカーに reidlib {version} が入っていません。すべてのワーカーに同じ版を導入してください。"
problem.cluster_workers_died:
  en: "Workers of {address} died again and again on the same block, so there is no result. Give them more memory."
  ja: "{address} のワーカーが同じ計算で繰り返し停止したため、結果を出せませんでした。ワーカーのメモリを増やしてください。"
