//go:build unix

package batch

import (
	"errors"
	"io"
	"syscall"
)

// descriptor is an open file. Package os offers each file to the network poller,
// which doubles the system calls spent on a small one.
type descriptor int

func open(path string) (file io.ReadCloser, size int64, err error) {
	fd, err := uninterrupted(func() (int, error) { return syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0) })
	if err != nil {
		return nil, 0, err
	}
	var info syscall.Stat_t
	if _, err := uninterrupted(func() (int, error) { return 0, syscall.Fstat(fd, &info) }); err != nil {
		return nil, 0, errors.Join(err, syscall.Close(fd))
	}
	return descriptor(fd), info.Size, nil
}

func (d descriptor) Read(p []byte) (int, error) {
	const most = 1 << 30 // that every system takes in one call
	n, err := uninterrupted(func() (int, error) { return syscall.Read(int(d), p[:min(len(p), most)]) })
	if n == 0 && err == nil {
		err = io.EOF
	}
	return max(n, 0), err
}

func (d descriptor) Close() error { return syscall.Close(int(d)) }

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
