package sourcemap

import "strings"

const digits, more = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 32

// appendVLQ appends n in base 64, five bits a digit from the lowest, with the sign in the first bit.
func appendVLQ(b []byte, n int) []byte {
	bits := uint(n) << 1
	if n < 0 {
		bits = uint(-n)<<1 | 1
	}
	for ; bits >= more; bits /= more {
		b = append(b, digits[more+bits%more])
	}
	return append(b, digits[bits])
}

// readVLQ undoes appendVLQ for each number of a segment, and returns nil if that is not valid.
func readVLQ(numbers []int, segment string) []int {
	bits, shift := 0, 0
	for i := range len(segment) {
		digit := strings.IndexByte(digits, segment[i])
		if digit < 0 || shift > 25 {
			return nil
		}
		bits, shift = bits|digit%more<<shift, shift+5
		if digit < more {
			n := bits >> 1
			if bits&1 != 0 {
				n = -n
			}
			numbers, bits, shift = append(numbers, n), 0, 0
		}
	}
	return numbers
}
