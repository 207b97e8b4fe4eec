package plan

// Claimant is another name for Controller.
//
// Deprecated: Use Controller.
type Claimant = Controller

// Guard is another name for HoldUnsafe.
//
// Deprecated: Use HoldUnsafe.
func (p *Plan) Guard(controllers []Controller) { p.HoldUnsafe(controllers) }
