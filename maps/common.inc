# What the bundled levels share: the weapon, enemies, pickups, doors and the exit.

material cannon ../textures/cannon.xpm sheet 4x1 frames 0
clip cannon attack frames 1-3 ticks 4,4,6
weapon cannon damage 10 reload 20

material ogre ../textures/ogre.xpm sheet 12x1
clip ogre idle frames 0-1 ticks 40
clip ogre run frames 2-5 ticks 8
clip ogre attack frames 6-8 ticks 10,14,12
clip ogre death frames 9-11 ticks 6
cell o sprite ogre size 0.85 enemy health 30 damage 12 speed 1.9

material fireball ../textures/fireball.xpm sheet 4x1 ticks 4 glow
material warlock ../textures/warlock.xpm sheet 12x1
clip warlock idle frames 0-1 ticks 30
clip warlock run frames 2-5 ticks 9
clip warlock attack frames 6-8 ticks 10,14,12
clip warlock death frames 9-11 ticks 6
cell w sprite warlock size 0.85 enemy health 20 damage 14 speed 1.4 throws fireball

material potion ../textures/items.xpm rect 0,0,16,16 glow
material chalice ../textures/items.xpm rect 16,0,16,16 glow
material gold-key ../textures/items.xpm rect 32,0,16,16 glow
material red-key ../textures/items.xpm rect 48,0,16,16 glow
material blue-key ../textures/items.xpm rect 64,0,16,16 glow
cell + sprite potion size 0.3 heals 25
cell $ sprite chalice size 0.3 score 100
cell g sprite gold-key size 0.36 lift 0.25 key gold light 255,210,90 radius 2.5
cell r sprite red-key size 0.36 lift 0.25 key red light 255,80,60 radius 2.5
cell b sprite blue-key size 0.36 lift 0.25 key blue light 80,150,255 radius 2.5

material gold-door ../textures/door-gold.xpm
material red-door ../textures/door-red.xpm
material blue-door ../textures/door-blue.xpm
cell G door gold-door lock gold
cell R door red-door lock red
cell B door blue-door lock blue

material portal ../textures/portal.xpm sheet 6x1 ticks 7 glow
cell X wall portal exit
cell x light 60,255,150 radius 4 exit

material torch ../textures/torch.xpm sheet 6x1 ticks 7 glow
cell t sprite torch size 0.8 solid light 255,160,70 radius 4.5
material barrel ../textures/barrel.xpm
cell c sprite barrel size 0.9 solid
