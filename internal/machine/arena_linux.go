package machine

import "golang.org/x/sys/unix"

func mapRegion(bytes int) []byte {
	region, err := unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil
	}
	_ = unix.Madvise(region, unix.MADV_HUGEPAGE) // only a hint
	return region
}

func unmapRegion(region []byte) {
	_ = unix.Munmap(region) // it fails only for a region that was never mapped
}
