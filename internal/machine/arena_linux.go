package machine

import "golang.org/x/sys/unix"

func mapRegion(bytes int) []byte {
	region, err := unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil
	}
	_ = unix.Madvise(region, unix.MADV_HUGEPAGE) // only a hint
	countMapped(bytes)
	return region
}

// resizeRegion returns a region that has the pages of another, which may be nil.
func resizeRegion(region []byte, bytes int) []byte {
	if resized, err := unix.Mremap(region, bytes, unix.MREMAP_MAYMOVE); err == nil {
		countMapped(bytes - len(region))
		return resized
	}
	unmapRegion(region)
	return mapRegion(bytes)
}

func unmapRegion(region []byte) {
	if unix.Munmap(region) == nil { // it fails only for nil
		countMapped(-len(region))
	}
}
