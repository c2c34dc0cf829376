// What src/app/web/main.cpp calls. Emscripten links these, and each goes on to `Page` in src/lab.ts.
/* global addToLibrary, Module, UTF8ToString, HEAPU8 */

addToLibrary({
  page_copy: (text) => Module["page"].copy(UTF8ToString(text)),
  page_download: (name, bytes, size) =>
    Module["page"].download(UTF8ToString(name), HEAPU8.slice(bytes, bytes + size)),
  page_fail: (why) => Module["page"].fail(UTF8ToString(why)),
  page_pick_files: () => Module["page"].pickFiles(),
  page_tuning_changed: (link) => Module["page"].tuningChanged(UTF8ToString(link)),
  // SDL uses these without saying so.
  page_show__deps: ["$autoResumeAudioContext", "$dynCall", "$stringToUTF8", "$UTF8ToString"],
  page_show: (mouse, fullscreen) => Module["page"].show(!!mouse, !!fullscreen),
});
