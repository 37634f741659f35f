package webapp

// parserStack is about the stack that esbuild's parser needs for a usual module, less what Go keeps free.
const parserStack = 60 << 10

// growStack has Go enlarge the goroutine's stack now, while it has few frames to
// move. esbuild reads each file on a new goroutine, whose stack would otherwise
// be moved again and again deep inside the parser, for an eighth of a build's time.
//
//go:noinline
func growStack(touch bool) byte {
	if !touch { // it never is: memory that is not touched costs nothing
		return 0
	}
	var room [parserStack]byte
	return first(room[:])
}

//go:noinline
func first(room []byte) byte { return room[0] }
