package pairs

// Roughness guesses, from a sample, how often a text must change from one entry to another. Its size grows with that. It is safe for concurrent use.
func (t *Text) Roughness() float64 {
	// Many short passages find more kinds of position than a few long ones.
	const size, share, least, most = 1 << 7, 16, 1 << 8, 1 << 12
	passages := int((t.Size-1)/size) + 1
	count, step := min(max(passages/share, least), most, passages), int64(spreading(passages))
	var p passage
	changes := 0
	for i := range int64(count) {
		t.load(&p, i*step%int64(passages)*size, size)
		p.extendRuns(t.Entries)
		for i, entry := range p.values[2:max(2, p.size)] {
			switch entry {
			case p.values[i+1]:
			case p.values[i]:
				// A bishop's squares differ by their colour, and a symbol spans such changes with ease.
				changes++
			default:
				changes += 3
			}
		}
	}
	return float64(changes) / float64(count) * float64(passages)
}
