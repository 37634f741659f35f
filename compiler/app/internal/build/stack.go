package build

import "runtime"

// parserStack is about the stack that esbuild's parser needs for a usual module.
const parserStack = 60 << 10

// growStack has Go enlarge the goroutine's stack now, while it has few frames to
// move. esbuild reads each file on a new goroutine, whose stack would otherwise be
// moved again and again deep inside the parser. Go makes room for the whole frame
// on entry, so callers pass false, and no page of it is touched.
//
//go:noinline
func growStack(touch bool) {
	if touch {
		var room [parserStack]byte
		runtime.KeepAlive(&room)
	}
}
