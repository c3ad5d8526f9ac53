// The words that only the app on the device needs. Old browsers must be able to parse this file.

/** @type {Record<string, Record<string, string>>} */
export const STRINGS = {
  en: {
    deviceStarting: "Starting…",
    deviceLoading: "Downloading tilesight, this once: {percent}%",
    deviceLoadingVision: "Downloading the photo reader: {percent}%. You can enter tiles already.",
    deviceOffline: "tilesight now works offline. You can add it to your home screen.",
    deviceInstall: "Add",
    deviceUpdate: "A new version is ready. Your sheet and tile sets stay.",
    deviceReload: "Update",
    deviceTryAgain: "Try again",
    deviceStoreFull:
      "This phone's storage is full, so tilesight works only while online. Free 50 MB, then try again.",
    deviceNotStored:
      "tilesight could not be saved for use offline. Check the connection and the phone's free space.",
    error_download_failed:
      "The download stopped. Check the connection, then try again. What has arrived is kept.",
    error_core_stopped: "tilesight stopped, perhaps for lack of memory. Close other tabs and try again.",
    error_browser_too_old:
      "This browser is too old to run tilesight. Update it, or run “tilesight serve --lan” on a computer and open that page.",
    cameraOpening: "Opening the camera…",
    cameraWaiting: "The photo reader is still loading. The shutter works already.",
    cameraStopped: "Tiles cannot be marked just now. Use the shutter.",
    cameraRefused:
      "The camera is not allowed. Allow it in the browser's settings for this site, or use a photo.",
    cameraMissing: "No camera could be opened. Close other apps that use it, or use a photo.",
    cameraShutter: "Shutter",
    cameraClose: "Close the camera",
    cameraPicker: "Photos",
    cameraApp: "Camera app",
  },
  "zh-Hans": {
    deviceStarting: "正在启动…",
    deviceLoading: "正在下载 tilesight（只需一次）：{percent}%",
    deviceLoadingVision: "正在下载识牌功能：{percent}%。现在已可手动输入。",
    deviceOffline: "tilesight 已可离线使用，可以添加到主屏幕。",
    deviceInstall: "添加",
    deviceUpdate: "新版本已就绪。计分表和学过的牌都会保留。",
    deviceReload: "更新",
    deviceTryAgain: "重试",
    deviceStoreFull: "手机存储空间已满，tilesight 只能联网使用。请腾出 50 MB 后重试。",
    deviceNotStored: "未能保存 tilesight 供离线使用。请检查网络和手机的剩余空间。",
    error_download_failed: "下载中断了。请检查网络后重试，已下载的部分会保留。",
    error_core_stopped: "tilesight 意外停止，可能是内存不足。请关闭其他标签页后重试。",
    error_browser_too_old:
      "浏览器版本太旧，无法运行 tilesight。请更新浏览器，或在电脑上运行“tilesight serve --lan”后打开它的页面。",
    cameraOpening: "正在打开相机…",
    cameraWaiting: "识牌功能还在加载，现在已可按快门。",
    cameraStopped: "暂时无法实时识牌，请按快门。",
    cameraRefused: "没有相机权限。请在浏览器的网站设置中允许使用相机，或改用照片。",
    cameraMissing: "打不开相机。请关闭正在使用相机的应用，或改用照片。",
    cameraShutter: "快门",
    cameraClose: "关闭相机",
    cameraPicker: "相册",
    cameraApp: "系统相机",
  },
  "zh-Hant": {
    deviceStarting: "正在啟動…",
    deviceLoading: "正在下載 tilesight（只需一次）：{percent}%",
    deviceLoadingVision: "正在下載認牌功能：{percent}%。現在已可手動輸入。",
    deviceOffline: "tilesight 已可離線使用，可以加到主畫面。",
    deviceInstall: "加入",
    deviceUpdate: "新版本已就緒。計分表和學過的牌都會保留。",
    deviceReload: "更新",
    deviceTryAgain: "重試",
    deviceStoreFull: "手機儲存空間已滿，tilesight 只能連線使用。請騰出 50 MB 後重試。",
    deviceNotStored: "未能儲存 tilesight 供離線使用。請檢查網路和手機的剩餘空間。",
    error_download_failed: "下載中斷了。請檢查網路後重試，已下載的部分會保留。",
    error_core_stopped: "tilesight 意外停止，可能是記憶體不足。請關閉其他分頁後重試。",
    error_browser_too_old:
      "瀏覽器版本太舊，無法執行 tilesight。請更新瀏覽器，或在電腦上執行「tilesight serve --lan」後開啟它的頁面。",
    cameraOpening: "正在開啟相機…",
    cameraWaiting: "認牌功能還在載入，現在已可按快門。",
    cameraStopped: "暫時無法即時認牌，請按快門。",
    cameraRefused: "沒有相機權限。請在瀏覽器的網站設定中允許使用相機，或改用照片。",
    cameraMissing: "無法開啟相機。請關閉正在使用相機的應用程式，或改用照片。",
    cameraShutter: "快門",
    cameraClose: "關閉相機",
    cameraPicker: "相簿",
    cameraApp: "系統相機",
  },
  ja: {
    deviceStarting: "起動しています…",
    deviceLoading: "tilesight をダウンロード中（初回のみ）：{percent}%",
    deviceLoadingVision: "写真の読み取り機能をダウンロード中：{percent}%。牌の入力はもう使えます。",
    deviceOffline: "オフラインで使えるようになりました。ホーム画面に追加できます。",
    deviceInstall: "追加",
    deviceUpdate: "新しいバージョンがあります。得点表と覚えた牌はそのまま残ります。",
    deviceReload: "更新",
    deviceTryAgain: "再試行",
    deviceStoreFull:
      "端末の空き容量がないため、オンラインでしか使えません。50 MB 空けてから再試行してください。",
    deviceNotStored: "オフライン用に保存できませんでした。通信と端末の空き容量を確認してください。",
    error_download_failed:
      "ダウンロードが止まりました。通信を確認して再試行してください。届いた分は残ります。",
    error_core_stopped:
      "tilesight が停止しました。メモリ不足かもしれません。ほかのタブを閉じて再試行してください。",
    error_browser_too_old:
      "このブラウザは古いため tilesight を実行できません。更新するか、パソコンで「tilesight serve --lan」を実行してそのページを開いてください。",
    cameraOpening: "カメラを起動しています…",
    cameraWaiting: "読み取り機能を準備中です。シャッターはもう使えます。",
    cameraStopped: "いまは牌を表示できません。シャッターを押してください。",
    cameraRefused: "カメラが許可されていません。ブラウザのサイト設定で許可するか、写真を使ってください。",
    cameraMissing: "カメラを起動できません。カメラを使っているアプリを閉じるか、写真を使ってください。",
    cameraShutter: "シャッター",
    cameraClose: "カメラを閉じる",
    cameraPicker: "写真",
    cameraApp: "カメラアプリ",
  },
};

/** @param {string} tag Such as `zh-TW` or `en-GB`. */
export function wordsFor(tag) {
  if (!/^zh/i.test(tag)) return STRINGS[tag.slice(0, 2)] || STRINGS.en;
  return STRINGS[/hant|-tw|-hk|-mo/i.test(tag) && !/hans/i.test(tag) ? "zh-Hant" : "zh-Hans"];
}
