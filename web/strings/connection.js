export default {
  en: {
    keyTitle: "This server needs its key",
    keyHelp: "Scan the QR code that the server shows, or paste its key or link here.",
    key: "Key",
    connect: "Connect",
    wrongKey: "That key is not this server's. Scan the QR code that the server shows now.",
    oldKeyKept: "That link's key no longer works, so this phone keeps the one that it had.",
  },
  "zh-Hans": {
    keyTitle: "此服务器需要密钥",
    keyHelp: "请扫描服务器显示的二维码，或在此粘贴密钥或链接。",
    key: "密钥",
    connect: "连接",
    wrongKey: "这不是此服务器的密钥。请扫描服务器现在显示的二维码。",
    oldKeyKept: "链接里的密钥已失效，本机继续使用原来的密钥。",
  },
  "zh-Hant": {
    keyTitle: "此伺服器需要金鑰",
    keyHelp: "請掃描伺服器顯示的 QR 碼，或在此貼上金鑰或連結。",
    key: "金鑰",
    connect: "連線",
    wrongKey: "這不是此伺服器的金鑰。請掃描伺服器現在顯示的 QR 碼。",
    oldKeyKept: "連結裡的金鑰已失效，本機繼續使用原來的金鑰。",
  },
  ja: {
    keyTitle: "このサーバーにはキーが必要です",
    keyHelp: "サーバーに表示される QR コードを読み取るか、キーまたはリンクを貼り付けてください。",
    key: "キー",
    connect: "接続",
    wrongKey: "このサーバーのキーではありません。サーバーに今表示されている QR コードを読み取ってください。",
    oldKeyKept: "リンクのキーは無効です。この端末のキーをそのまま使います。",
  },
};
