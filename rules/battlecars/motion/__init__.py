"""Speed, and all that a moving vehicle meets: skids, hazards, trees and rams."""
