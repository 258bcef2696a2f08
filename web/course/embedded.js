// The course's script in an exercise's embed, which has only to tick its lesson.

import { connectTicks } from "./ticks.js";

connectTicks();
