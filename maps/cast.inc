# What the episode and the arenas share: weapons, enemies, pickups, doors and switches.

# Weapons. The wand never runs out, the blunderbuss is for close quarters, the repeater for
# anything quick or far off, and the mortar for crowds and shields.
material wand ../textures/wand.xpm sheet 4x1 frames 0
clip wand attack frames 1-3 ticks 4,4,6
weapon wand slot 1 damage 7 reload 22 range 11 flash 70,150,255

material blunderbuss ../textures/blunderbuss.xpm sheet 4x1 frames 0
clip blunderbuss attack frames 1-3 ticks 5,12,14
weapon blunderbuss slot 2 damage 10 pellets 7 spread 16 reload 42 range 9 ammo shot flash 255,170,70

material repeater ../textures/repeater.xpm sheet 4x1 frames 0
clip repeater attack frames 1-3 ticks 3,3,3
weapon repeater slot 3 damage 10 reload 10 ammo bolts

material flame ../textures/bolt-flame.xpm sheet 5x1 frames 0-1 ticks 4 glow
clip flame death frames 2-4 ticks 5
material mortar ../textures/mortar.xpm sheet 4x1 frames 0
clip mortar attack frames 1-3 ticks 5,14,16
weapon mortar slot 4 damage 80 reload 60 throws flame velocity 11 splash 2.2 ammo shells flash 255,120,40

ammo shot most 24
ammo bolts most 120
ammo shells most 12

# Pickups.
material blunderbuss-pickup ../textures/arms.xpm sheet 3x1 frames 0 glow
material repeater-pickup ../textures/arms.xpm sheet 3x1 frames 1 glow
material mortar-pickup ../textures/arms.xpm sheet 3x1 frames 2 glow
cell 2 sprite blunderbuss-pickup size 0.55 lift 0.1 gives blunderbuss ammo shot 8
cell 3 sprite repeater-pickup size 0.55 lift 0.1 gives repeater ammo bolts 30
cell 4 sprite mortar-pickup size 0.55 lift 0.1 gives mortar ammo shells 4

material cartridges ../textures/supplies.xpm sheet 7x1 frames 0 glow
material quiver ../textures/supplies.xpm sheet 7x1 frames 1 glow
material mortar-shells ../textures/supplies.xpm sheet 7x1 frames 2 glow
material mail ../textures/supplies.xpm sheet 7x1 frames 3 glow
material golden-mail ../textures/supplies.xpm sheet 7x1 frames 4 glow
material heart ../textures/supplies.xpm sheet 7x1 frames 5 glow
material gem ../textures/supplies.xpm sheet 7x1 frames 6 glow
material potion ../textures/items.xpm sheet 5x1 frames 0 glow
cell s sprite cartridges size 0.38 ammo shot 3
cell q sprite quiver size 0.38 ammo bolts 20
cell m sprite mortar-shells size 0.38 ammo shells 3
cell a sprite mail size 0.45 armor 50
cell A sprite golden-mail size 0.45 armor 100
cell + sprite potion size 0.3 heals 25
cell * sprite heart size 0.4 lift 0.1 heals 100
cell $ sprite gem size 0.4 lift 0.1 score 100

material gold-key ../textures/items.xpm sheet 5x1 frames 2 glow
material red-key ../textures/items.xpm sheet 5x1 frames 3 glow
material blue-key ../textures/items.xpm sheet 5x1 frames 4 glow
cell g sprite gold-key size 0.45 lift 0.25 key gold light 255,210,90 radius 2.5
cell r sprite red-key size 0.45 lift 0.25 key red light 255,80,60 radius 2.5
cell b sprite blue-key size 0.45 lift 0.25 key blue light 80,150,255 radius 2.5

# Enemies. They glow, so that they show in any light.
# A capital letter is the same enemy, hidden until a trigger brings it in.
material hound ../textures/hound.xpm sheet 12x5 facings glow
clip hound idle frames 0-1 ticks 24
clip hound run frames 2-5 ticks 5
clip hound attack frames 6-8 ticks 10,14,12
clip hound death frames 9-11 ticks 7
cell h sprite hound size 0.85 enemy health 36 damage 7 speed 1.8 charges
cell H sprite hound size 0.85 enemy health 36 damage 7 speed 1.8 charges hidden

material venom ../textures/bolt-venom.xpm sheet 5x1 frames 0-1 ticks 4 glow
clip venom death frames 2-4 ticks 5
material hexer ../textures/hexer.xpm sheet 12x5 facings glow
clip hexer idle frames 0-1 ticks 30
clip hexer run frames 2-5 ticks 8
clip hexer attack frames 6-8 ticks 10,14,12
clip hexer death frames 9-11 ticks 7
cell x sprite hexer size 0.95 enemy health 42 damage 9 speed 1.6 throws venom velocity 6 range 10 strafes
cell X sprite hexer size 0.95 enemy health 42 damage 9 speed 1.6 throws venom velocity 6 range 10 strafes hidden

material rose ../textures/bolt-rose.xpm sheet 5x1 frames 0-1 ticks 4 glow
clip rose death frames 2-4 ticks 5
material gazer ../textures/gazer.xpm sheet 12x5 facings glow
clip gazer idle frames 0-1 ticks 14
clip gazer run frames 2-5 ticks 6
clip gazer attack frames 6-8 ticks 10,14,12
clip gazer death frames 9-11 ticks 7
cell z sprite gazer size 0.75 enemy health 20 damage 5 speed 2.6 throws rose velocity 8 flies strafes
cell Z sprite gazer size 0.75 enemy health 20 damage 5 speed 2.6 throws rose velocity 8 flies strafes hidden

material warden ../textures/warden.xpm sheet 12x5 facings glow
clip warden idle frames 0-1 ticks 40
clip warden run frames 2-5 ticks 10
clip warden attack frames 6-8 ticks 10,14,12
clip warden death frames 9-11 ticks 7
cell v sprite warden size 1 enemy health 70 damage 13 speed 1.1 throws flame velocity 8 shields guards drops s
cell V sprite warden size 1 enemy health 70 damage 13 speed 1.1 throws flame velocity 8 shields guards drops s hidden

material cinder ../textures/cinder.xpm sheet 12x5 facings glow
clip cinder idle frames 0-1 ticks 12
clip cinder run frames 2-5 ticks 5
clip cinder attack frames 6-8 ticks 10,14,12
clip cinder death frames 9-11 ticks 7
cell c sprite cinder size 0.75 enemy health 14 speed 2.1 rams explodes 2 damage 35
cell C sprite cinder size 0.75 enemy health 14 speed 2.1 rams explodes 2 damage 35 hidden

material keg ../textures/keg.xpm sheet 5x1 frames 0
clip keg death frames 1-4 ticks 5
cell k sprite keg size 1 solid explodes 2.5 damage 90 health 8

# Doors, switches and the way out.
material door ../textures/door.xpm
material gold-door ../textures/door-gold.xpm glow
material red-door ../textures/door-red.xpm glow
material blue-door ../textures/door-blue.xpm glow
material portcullis ../textures/portcullis.xpm
material bars ../textures/bars.xpm
cell D door door
cell G door gold-door lock gold
cell R door red-door lock red
cell B door blue-door lock blue
cell P door portcullis sealed bars
cell | wall bars bars

material lever ../textures/lever.xpm sheet 2x1 frames 0 glow
material lever-on ../textures/lever.xpm sheet 2x1 frames 1 glow
material target ../textures/target.xpm sheet 2x1 frames 0 glow
material target-hit ../textures/target.xpm sheet 2x1 frames 1 glow
cell L wall lever
cell O wall target

material sun-gate ../textures/sun-gate.xpm sheet 4x1 ticks 10 glow
cell Q wall sun-gate exit

material signpost ../textures/signpost.xpm glow
material lift-plate ../textures/lift-plate.xpm
material lift-side ../textures/lift-side.xpm glow
