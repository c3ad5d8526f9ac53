export default {
  en: {
    keyTitle: "This server needs its key",
    keyHelp: "Paste the key, or a link that holds it. Whoever started the server has it.",
    key: "Key",
    connect: "Connect",
    wrongKey: "That key is not this server's. Ask for the one that it has now.",
    oldKeyKept: "That link's key no longer works, so this phone keeps the one that it had.",
  },
  "zh-Hans": {
    keyTitle: "此服务器需要密钥",
    keyHelp: "请在此粘贴密钥，或带有密钥的链接。可向启动服务器的人索取。",
    key: "密钥",
    connect: "连接",
    wrongKey: "这不是此服务器的密钥。请索取它现在的密钥。",
    oldKeyKept: "链接里的密钥已失效，本机继续使用原来的密钥。",
  },
  "zh-Hant": {
    keyTitle: "此伺服器需要金鑰",
    keyHelp: "請在此貼上金鑰，或帶有金鑰的連結。可向啟動伺服器的人索取。",
    key: "金鑰",
    connect: "連線",
    wrongKey: "這不是此伺服器的金鑰。請索取它現在的金鑰。",
    oldKeyKept: "連結裡的金鑰已失效，本機繼續使用原來的金鑰。",
  },
  ja: {
    keyTitle: "このサーバーにはキーが必要です",
    keyHelp: "キー、またはキー入りのリンクを貼り付けてください。サーバーを起動した人が知っています。",
    key: "キー",
    connect: "接続",
    wrongKey: "このサーバーのキーではありません。今のキーを聞いてください。",
    oldKeyKept: "リンクのキーは無効です。この端末のキーをそのまま使います。",
  },
};
