// Prints the milliseconds from opening the page to its first frame, for five fresh visits.

import { launch, Visitor } from "./visitor.mts";

for (let visit = 0; visit < 5; ++visit) {
  const browser = await launch();
  const visitor = await Visitor.arrive(await browser.newContext());
  await visitor.frames(1);
  console.log(
    await visitor.page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime),
  );
  await browser.close();
}
